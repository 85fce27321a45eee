"""A chart of one's own: adding lines to it, its flaws, and who left it first."""
import tempfile
import unittest
from pathlib import Path

from program import ask, ask_all, run

TRAP = "11-16 23-18 16-20 24-19"
SEARCH = "--nodes", 40000, "--pieces", 0, "--hash", 1


def chart(*rows, side="black", name="Mine"):
    tag = f'[Repertoire "{side}"]\n' if side else ""
    return f"chart: {name}\n{tag}" + "".join(f"V{i + 1} | {row}\n" for i, row in enumerate(rows))


def flaws(text, kind, **options):
    found = ask_all("repertoire", "check", "--text", text, *SEARCH, **options)
    return {" ".join([*flaw["moves"], flaw["move"]]): flaw
            for flaw in found if flaw["kind"] == kind}


def lines(text):
    return [[" ".join(line) for line in game["lines"]]
            for game in ask_all("convert", "--text", text)]


class Add(unittest.TestCase):
    def add(self, text, moves, *options, **expected):
        return run("repertoire", "add", "--text", text, "--moves", moves, *options, **expected)

    def test_a_file_grows_in_place_and_keeps_its_notes(self):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "mine.chart")
            run("repertoire", "add", "--moves", TRAP, "--side", "white", "--out", path)
            path.write_text(path.read_text() + "    note: Learn this.\n")
            for _ in range(2):
                run("repertoire", "add", path, "--moves", "11-16 22-18", "--out", path)
            text = path.read_text()
        self.assertEqual(lines(text), [[TRAP, "11-16 22-18"]])
        self.assertIn("Learn this.", text)
        self.assertIn('[Repertoire "white"]', text)

    def test_a_line_from_a_position_joins_where_the_chart_has_it(self):
        fen = ask("moves", "--moves", "11-16 23-18")["fen"]
        added = self.add(chart(f"1. {TRAP}"), "10-14", "--fen", fen).stdout
        self.assertEqual(lines(added), [[TRAP, "11-16 23-18 10-14"]])

    def test_counts_only_the_new_moves(self):
        answer = ask("repertoire", "add", "--text", chart(f"1. {TRAP}"), "--moves", f"{TRAP} 10-14")
        self.assertEqual((answer["added"], answer["node"]), (1, 5))

    def test_goes_to_the_chart_of_that_side_or_name(self):
        both = chart("1. 11-15") + chart("1. 9-13 22-18", side="white", name="Replies")
        for choice in ("--side", "white"), ("--chart", "replies"):
            self.assertEqual(lines(self.add(both, "9-14 22-17", *choice).stdout),
                             [["11-15"], ["9-13 22-18", "9-14 22-17"]])

    def test_refuses_a_line_that_joins_nowhere(self):
        for elsewhere in ("22-18", "--fen", "W:W22:B1"), ("c3-d4", "--rules", "russian"):
            refused = self.add("chart: Mine\nrules: pool\nV1 | 1. 11-15", *elsewhere, status=1)
            self.assertIn("not added", refused.stderr)


class Check(unittest.TestCase):
    def test_finds_the_losing_move_and_a_better_one(self):
        unsound = flaws(chart(f"1. {TRAP} 8-11", "3. 10-14"), "unsound")
        self.assertEqual(list(unsound), [f"{TRAP} 8-11"])
        self.assertGreater(unsound[f"{TRAP} 8-11"]["best_score"], -50)

    def test_the_opponents_mistake_and_a_marked_warning_are_not_unsound(self):
        self.assertFalse(flaws(chart(f"1. {TRAP} 8-11 19-15", side="white"), "unsound"))
        warned = chart(f"1. {TRAP} 8-11? 19-15 10x19 18-14")
        self.assertFalse(flaws(warned, "unsound"))
        self.assertFalse([line for line in flaws(warned, "hole") if "8-11" in line])

    def test_a_hole_is_a_sound_reply_and_goes_once_it_is_answered(self):
        rows = [f"1. {TRAP} 10-14 26-23"]
        holes = flaws(chart(*rows, side="white"), "hole")
        self.assertIn("11-15", holes)
        self.assertNotIn("11-16", holes)
        self.assertNotIn(f"{TRAP} 8-11", holes)
        self.assertTrue(all(len(line.split()) % 2 for line in holes))
        self.assertEqual([len(line.split()) for line in holes],
                         sorted(len(line.split()) for line in holes))
        self.assertIn("11-15", flaws(chart(*rows, "1. 11-15", side="white"), "hole"))
        for closed in "1. 11-15 | Even", f"1. {' '.join(holes['11-15']['pv'][:2])}":
            self.assertNotIn("11-15", flaws(chart(*rows, closed, side="white"), "hole"))

    def test_a_weak_reply_is_a_hole_once_it_is_often_played_and_then_comes_first(self):
        mine = chart(f"1. {TRAP} 10-14 26-23", side="white")
        with tempfile.TemporaryDirectory() as home:
            env = {"SPEARHIT_HOME": home}
            run("games", "import", "--text", f'[Black "Ann"] 1. {TRAP} 8-11 *', env=env)
            self.assertNotIn(f"{TRAP} 8-11", flaws(mine, "hole", env=env))
            run("games", "import", "--text", f'[Black "Bea"] 1. {TRAP} 8-11 19-15 *', env=env)
            line, first = next(iter(flaws(mine, "hole", env=env).items()))
        self.assertEqual((line, first["games"], first["sound"], first["pv"][1]),
                         (f"{TRAP} 8-11", 2, False, "19-15"))

    def test_a_reply_that_transposes_is_no_hole(self):
        rows = ["1. 11-15 23-19 9-14 22-17", "1. 9-14 23-19 5-9 22-17"]
        self.assertIn("9-14 23-19 11-15", flaws(chart(rows[1], side="white"), "hole"))
        self.assertNotIn("9-14 23-19 11-15", flaws(chart(*rows, side="white"), "hole"))

    def test_any_move_covers_every_reply(self):
        self.assertFalse(flaws(chart("1. 11-15 ? 8-11"), "hole"))

    def test_asks_for_the_side_and_names_what_it_leaves_out(self):
        self.assertIn("--side", run("repertoire", "check", "--text", chart("1. 11-15", side=None),
                                    status=2).stderr)
        both = chart("1. 11-15") + chart("1. 9-13 22-18", side="white", name="Replies")
        self.assertIn("Replies is left out",
                      run("repertoire", "check", "--text", both, *SEARCH).stderr)


class Review(unittest.TestCase):
    MINE = chart(f"1. {TRAP} 10-14", "3. 8-11? 19-15", "1. 9-14 22-17 11-15 23-19 8-11")

    def remarks(self, moves, *options):
        review = ask("review", "--moves", moves, "--repertoire-text", self.MINE, "--nodes", 500,
                     "--pieces", 0, *options)
        return [remark["text"] for remark in review["summary"] if "repertoire" in remark["text"]]

    def test_says_who_left_first(self):
        for moves, options, said in [
            (f"{TRAP} 8-11 19-15", ("--side", "black"),
             "You left your repertoire first, with 3. 8-11; it has 10-14"),
            ("11-16 22-18 8-11", (),
             "White left the repertoire first, with 1... 22-18; it has 23-18"),
            ("12-16", (), "Black left the repertoire first, with 1. 12-16; it has 11-16 or 9-14"),
            (f"{TRAP} 10-14 26-23", (),
             "Nobody left the repertoire: its line ends before 3... 26-23"),
            ("11-15 23-19 9-14 22-17 8-11", (), "Nobody left the repertoire"),
        ]:
            self.assertEqual(self.remarks(moves, *options), [f"{said} (Mine)."])

    def test_is_silent_for_the_other_side_or_another_start(self):
        self.assertFalse(self.remarks(TRAP, "--side", "white"))
        self.assertFalse(self.remarks("22-18", "--fen", "W:W22,30:B1,2"))


if __name__ == "__main__":
    unittest.main()
