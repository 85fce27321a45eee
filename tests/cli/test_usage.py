"""Help, wrong usage and exit statuses."""
import unittest

from program import listed_commands, run


class Help(unittest.TestCase):
    def test_every_way_to_ask_gives_the_overview(self):
        overview = run("help").stdout
        self.assertIn("Usage: spearhit COMMAND", overview)
        for words in ([], ["--help"], ["-h"]):
            self.assertEqual(run(*words).stdout, overview)

    def test_version(self):
        self.assertRegex(run("--version").stdout, r"^spearhit \d+\.\d+\.\d+\n$")

    def test_every_command_has_help_with_an_example(self):
        for name in listed_commands():
            with self.subTest(name):
                text = run(*name.split(), "--help").stdout
                self.assertIn(f"spearhit {name}", text.split("Example:")[1])
                self.assertEqual(run("help", *name.split()).stdout, text)

    def test_a_word_that_may_be_left_out_is_in_brackets(self):
        self.assertIn("spearhit book show [NAME] [", run("help", "book", "show").stdout)
        self.assertIn("spearhit perft DEPTH [", run("help", "perft").stdout)

    def test_a_family_of_the_pages_verbs_is_listed_only_when_named(self):
        self.assertNotIn("drill next", listed_commands())
        self.assertRegex(run("help", "drill").stdout, "(?s)drill next.*spearhit serve")


class WrongUsage(unittest.TestCase):
    def test_a_stray_word_gets_the_likeliest_cure(self):
        for words, cure in [(["11-15"], "put --moves before"), (["B:W21:B1"], "put --fen before"),
                            (["--moves", "11-15", "22-18"], "put quotes"),
                            (["depth", "3"], "type --depth"), (["—depth", "3"], "type --depth"),
                            ([__file__], "takes no file")]:
            self.assertIn(cure, run("analyze", *words, status=2).stderr)

    def test_a_second_word_alone_gets_its_first(self):
        self.assertIn("'endgame probe'", run("probe", status=2).stderr)

    def test_an_unknown_command_is_named(self):
        done = run("dance", status=2)
        self.assertEqual(done.stdout, "")
        self.assertIn("'dance'", done.stderr)

    def test_a_message_cannot_drive_the_terminal(self):
        message = run("\x1b[2J\x9b\x07é", status=2).stderr
        self.assertIn(r"\x1B[2J\x9B\x07é", message)


if __name__ == "__main__":
    unittest.main()
