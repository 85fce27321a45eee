"""The book's verbs, on the built-in book and on a user's own."""
import tempfile
import unittest
from collections import Counter
from pathlib import Path

from program import ask, ask_all, run

PRINTED = {"General Cooks": 112, "Single Corner": 83, "Belly Move": 38, "Alley Game": 174,
           "General Position": 23, "Bristol": 223, "Special": 44}
CANALEJAS = ["11-16 23-18 16-20 24-19 8-11", "11-16 24-19 16-20 23-18 8-11",
             "12-16 24-19 16-20 23-18 8-12", "12-16 23-18 16-20 24-19 8-12"]
QUICK = ("--nodes", 20000, "--pieces", 4)


class BuiltIn(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.lines = ask_all("book", "lines")

    def test_the_start_of_a_name_gets_the_whole_names(self):
        for name in ("canalejas", "General Cooks Canalejas"):
            self.assertIn('"General Cooks Canalejas (b)"',
                          run("book", "show", name, status=1).stderr)

    def test_every_line_replays(self):
        games = "".join(f'[GameType "23"]\n[FEN "{line["fen"]}"]\n{" ".join(line["moves"])} *\n'
                        for line in self.lines)
        self.assertEqual([game["moves"] for game in ask_all("convert", "-", stdin=games)],
                         [line["moves"] for line in self.lines])

    def test_each_chart_has_as_many_variations_as_were_printed(self):
        counts = Counter(line["chart"] for line in self.lines
                         if line["kind"] == "chart" and not line["finishes"])
        self.assertEqual(counts, PRINTED)

    def test_the_engine_s_lines_are_numbered_apart_and_end_in_a_verdict(self):
        grown = [line for line in self.lines if line["source"] == "engine"]
        self.assertEqual(len({(line["chart"], line["variation"]) for line in grown}), len(grown))
        for line in grown:
            self.assertRegex(line["variation"], r"^E\d+$")
            self.assertRegex(line["verdict"], "^(BW|WW|BBest|WBest|Even|Draw)$")

    def test_each_broken_line_is_carried_on(self):
        for line in self.lines:
            if not line["complete"]:
                self.assertTrue(
                    any(other["complete"] and other["chart"] == line["chart"]
                        and other["moves"][:len(line["moves"])] == line["moves"]
                        for other in self.lines), line["variation"])

    def test_each_verdict_has_an_audit_and_each_doubt_its_reason(self):
        for line in self.lines:
            if line["verdict"] in ("BW", "WW", "BBest", "WBest", "Even", "Draw"):
                self.assertIsNotNone(line["finding"], (line["chart"], line["variation"]))
            if line["audit"] in ("doubted", "refuted"):
                self.assertEqual("Our reading" in line["finding"]["text"],
                                 line["provenance"] in ("repaired", "uncertain"))

    def test_the_four_orders_to_the_canalejas_shot_are_one_position(self):
        for moves in CANALEJAS:
            found = ask_all("book", "find", "--moves", moves, "--order-nodes", 0)
            self.assertEqual({" ".join(line["order"]) for line in found}, set(CANALEJAS))
            self.assertIn(("V54", "19-15"), [(line["variation"], line["next"]) for line in found])

    def test_a_variation_is_found_by_any_spelling_of_its_name(self):
        for name in "Bristol V101", "bristol 101", "The Bristol, V 101", "THE BRIS v101":
            self.assertEqual(ask("book", "show", name)["variation"], "V101")
        self.assertIn("Black and Waters", run("book", "show", "Bristol V101").stdout)
        self.assertIn("Single Corner", run("book", "show", "Bristol V999", status=1).stderr)


class Own(unittest.TestCase):
    def test_reversed_colours_are_found_with_the_move_turned_round(self):
        found = ask("book", "find", "--book-text", "fen: B:W22,23:B10\nA | 10-14",
                    "--fen", "W:W23:B10,11")
        self.assertEqual((found["next"], found["reversed"]), ("23-19", True))

    def test_pdn_is_a_book(self):
        found = ask_all("book", "find", "--moves", "11-15", "--book-text",
                        '[Event "Mine"] 1. 11-15 22-18 (1... 23-19) (1... 24-20) 2. 15x22 *')
        self.assertEqual([(line["chart"], line["variation"], line["next"]) for line in found],
                         [("Mine", "V1", "22-18"), ("Mine", "V2", "23-19"),
                          ("Mine", "V3", "24-20")])

    def test_an_order_that_allows_a_shot_is_not_safe(self):
        book = (f"Loose | {CANALEJAS[0]} 26-23 10-14\n"
                "Tight | 11-16 23-18 16-20 24-19 10-14 26-23 8-11")
        found = {line["variation"]: line for line in ask_all(
            "book", "find", "--book-text", book, "--side", "black",
            "--moves", CANALEJAS[0] + " 26-23 10-14")}
        self.assertEqual((found["Tight"]["safe"], found["Loose"]["safe"]), (True, False))
        self.assertEqual(found["Loose"]["escape"]["move"], "19-15")


class Audit(unittest.TestCase):
    BOOK = f"""chart: Men
Shot | {CANALEJAS[0]} *19-15 | WW
Missed | 3... *26-23 4. 10-14 | WW
Cut | 3... 26-23 | BW
complete: no
chart: Kings
fen: B:WK2,K22,K31:BK21
Caught | 21-14 31-26 | WW
chart: Count
fen: B:WK22,K25,K29:BK19
Saved | | WW
"""

    def audit(self, *words, **options):
        return ask_all("book", "audit", "--book-text", self.BOOK, *words, **options)

    def test_verdicts_and_stars(self):
        results = {(r["variation"], r["checked"]): r for r in self.audit(*QUICK)}
        self.assertEqual({key: result["audit"] for key, result in results.items()}, {
            ("Shot", "verdict"): "supported", ("Shot", "star"): "supported",
            ("Missed", "verdict"): "doubted", ("Missed", "star"): "doubted",
            ("Cut", "verdict"): "open", ("Caught", "verdict"): "proved",
            ("Saved", "verdict"): "refuted"})
        finding = results["Missed", "verdict"]["finding"]
        self.assertEqual((finding["ply"], finding["played"], finding["better"][0]),
                         (6, "26-23", "19-15"))

    def test_a_star_that_is_the_only_move_is_not_called_a_draw(self):
        star = ask("book", "audit", "--book-text", "A | 11-15 22-18 *15x22", *QUICK)
        self.assertEqual(star["audit"], "proved")
        self.assertIn("after it the engine", star["finding"]["text"])

    def test_a_star_after_the_game_is_drawn_stays_open(self):
        book = f"fen: B:WK3,30,31:BK5,12\nA | {'5-9 3-7 9-5 7-3 ' * 2} *5-9"
        self.assertEqual(ask("book", "audit", "--book-text", book, *QUICK)["audit"], "open")

    def test_a_saved_audit_goes_on_and_does_not_depend_on_the_threads(self):
        with tempfile.TemporaryDirectory() as folder:
            whole, parts = Path(folder, "whole.tsv"), Path(folder, "parts.tsv")
            self.audit(*QUICK, "--save", whole, "--threads", 2)
            self.audit("Men", *QUICK, "--save", parts, "--threads", 1)
            self.assertEqual(len(self.audit(*QUICK, "--save", parts)), 2)
            self.audit("--nodes", 5, "--save", parts, status=1)
            self.assertEqual(parts.read_text(), whole.read_text())


class Regrow(unittest.TestCase):
    BOOK = (f"chart: Mine\nprinted: 4\nV1 | {CANALEJAS[0]} 26-23 10-14\n"
            "V2 | 3... 19-15\ncomplete: no")

    def test_lines_are_finished_and_added_and_a_stopped_run_goes_on(self):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "grown.chart")
            words = "book", "regrow", "--book-text", self.BOOK, "--nodes", 3000, "--save", path
            self.assertEqual(ask(*words), {"finished": 1, "added": 2})
            grown = ask_all("book", "lines", "--book", path)
            self.assertEqual({line["source"] for line in grown}, {"engine"})
            self.assertEqual([(line["finishes"], line["verdict"]) for line in grown
                              if line["finishes"]], [("V2", "WW")])
            whole = path.read_text()
            path.write_text(whole[:whole.index("\nE2 |")])
            run(*words, "--threads", 1)
            self.assertEqual(path.read_text(), whole)


if __name__ == "__main__":
    unittest.main()
