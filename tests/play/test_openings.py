import tempfile
import unittest
from pathlib import Path

from program import TESTS, ask, ask_all, run

SAMPLE = TESTS / "play/sample_openings.txt"
SMALL = ("--nodes", 3000)


def shown(*words):
    return [(entry["move"], entry["score"]) for entry in ask("openings", "show", *words)["moves"]]


class LookingUp(unittest.TestCase):
    def test_scores_are_backed_up_and_a_refuted_move_drops_out(self):
        # After 11-16 White's only listed move fails, so the bound on the others, -31, stands.
        self.assertEqual(shown("--file", SAMPLE), [("11-16", 31), ("11-15", 3)])

    def test_a_position_whose_listed_moves_all_fail_is_out_of_the_book(self):
        self.assertEqual(shown("--file", SAMPLE, "--moves", "11-16"), [])

    def test_the_colours_are_reversed_for_unified_pool(self):
        self.assertEqual(shown("--file", SAMPLE, "--rules", "pool-unified"),
                         [("22-17", 31), ("22-18", 3)])

    def test_other_rules_are_refused(self):
        self.assertIn("for pool, not russian", run("openings", "show", "--file", SAMPLE, "--rules",
                                                   "russian", status=1).stderr)

    def test_the_shipped_book_gives_varied_play_to_the_strong_levels_only(self):
        playable = dict(shown())
        quick = ("choose", "--nodes", 100, "--hash", 1, "--pieces", 0)
        choices = [ask(*quick, "--seed", seed) for seed in range(8)]
        self.assertTrue(all(choice["book"] and choice["move"] in playable for choice in choices))
        self.assertGreater(len({choice["move"] for choice in choices}), 2)
        self.assertFalse(ask(*quick, "--no-book")["book"] or ask(*quick, "--level", 7)["book"])

    def test_the_shipped_book_answers_every_opening_of_three_moves(self):
        fens = {ask("moves")["fen"]}
        for _ in range(3):
            fens = {move["fen"] for answer in ask_all("moves", "--fen", "-", stdin="\n".join(fens))
                    for move in answer["moves"]}
        answers = ask_all("openings", "show", "--fen", "-", stdin="\n".join(fens))
        self.assertEqual(sum(bool(answer["moves"]) for answer in answers), 216)


class Growing(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.book = Path(folder.name) / "book.txt"

    def grow(self, positions, *words):
        answer = ask("openings", "grow", self.book, "--positions", positions, *words)
        self.assertEqual(answer["positions"], positions)
        return self.book.read_text()

    def test_resuming_and_threads_change_nothing(self):
        whole = self.grow(40, *SMALL, "--threads", 1)
        self.book.unlink()
        self.grow(8, *SMALL, "--threads", 2)
        self.assertEqual(self.grow(40, "--threads", 2), whole)

    def test_the_compact_form_grows_and_reads_as_the_text_does(self):
        self.grow(60, *SMALL)
        compact = self.book.with_suffix(".compact")
        for positions in (8, 60):
            ask("openings", "grow", compact, "--positions", positions, *SMALL)
        self.assertLess(8 * compact.stat().st_size, self.book.stat().st_size)
        for fen in [line.split()[0] for line in self.book.read_text().splitlines()[1::4]]:
            self.assertEqual(shown("--file", compact, "--fen", fen),
                             shown("--file", self.book, "--fen", fen))
        self.assertEqual(*(shown("--file", path, "--rules", "pool-unified")
                           for path in (compact, self.book)))
        whole = compact.read_bytes()
        for damaged in (whole[:-1], whole[:70], whole[:80] + bytes([whole[80] ^ 2]) + whole[81:]):
            compact.write_bytes(damaged)
            self.assertIn("book.compact: the opening book is damaged",
                          run("openings", "show", "--file", compact, status=1).stderr)

    def test_each_position_follows_from_an_earlier_one(self):
        fens = [line.split()[0] for line in self.grow(40, *SMALL).splitlines()[1:]]
        reached = {fens[0]}
        for fen, answer in zip(fens, ask_all("moves", "--fen", "-", stdin="\n".join(fens))):
            self.assertIn(fen, reached)
            reached |= {move["fen"] for move in answer["moves"]}

    def test_the_line_that_loses_least_grows_first(self):
        self.book.write_text("".join(SAMPLE.read_text().splitlines(keepends=True)[:3]))
        added = self.grow(3).splitlines()[-1].split()[0]
        self.assertEqual(added, ask("moves", "--moves", "11-15")["fen"])

    def test_a_damaged_book_is_refused_and_left_alone(self):
        sample = SAMPLE.read_text()
        for text, words, cause in [(sample.replace("15x22 3", "9-13 3"), (), "book.txt:5: "),
                                   (sample.replace("15x22 3", "15x22"), (), "score must follow"),
                                   (sample + sample.splitlines()[1], (), "came before"),
                                   (sample.replace(" 1 ", " 2 ", 1), (), "version 2"),
                                   (sample, ("--margin", 5), "other settings")]:
            self.book.write_text(text)
            self.assertIn(cause, run("openings", "grow", self.book, *words, status=1).stderr)
            self.assertEqual(self.book.read_text(), text)


if __name__ == "__main__":
    unittest.main()
