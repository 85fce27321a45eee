"""The causes that `review` gives. Every sentence is replayed by an independent checker."""
import copy
import re
import unittest

from claims import false_claims
from program import ask, ask_all, run

QUICK = ("--nodes", 20000, "--hash", 2)
CANALEJAS = "11-16 23-18 16-20 24-19 8-11 19-15 10x19 18-14 9x18 22x8 4x11 27-24 20x27 31x8"
# A position, the mistake, its term, and words of the remark.
MISTAKES = [
    ("B:W23,24,26:B1,12,15", "15-19", "hanging piece", "White jumps 24x15 and ends one piece"),
    ("B:W7,18,26,29:B1,8,22,23", "22x15", "wrong jump", "when the captures are over"),
    ("B:W14,16,22,23,31,32:B7,13,15,17,19", "17x10", "wrong jump", "a free move, 23-18"),
    ("B:W13,31:B1,5", "5-9", "last move", "hands White the last move"),
    ("B:W19,30:B12,14", "14-17", "zugzwang", "Black runs out of safe moves: at move 2"),
    ("B:W18,21,23,24,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,10,11,12", "5-9", "shot", "18-15"),
    ("W:WK15:BK16,20,K32", "15-22", "trap", "last piece must jump into a trap"),
    ("W:WK12,20,22:BK27", "22-17", "mason-dixon line", "misses a way to take the long diagonal"),
]


def remarks_of(review, kind):
    every = review["summary"] + [each for move in review["moves"] for each in move["remarks"]]
    return [remark for remark in every if remark["kind"] == kind]


class Causes(unittest.TestCase):
    def test_each_kind_is_named_drawn_and_true(self):
        for fen, move, term, words in MISTAKES:
            with self.subTest(fen):
                review = ask("review", "--fen", fen, "--moves", move, *QUICK)
                (mistake,), (better,) = (remarks_of(review, kind) for kind in ("mistake", "better"))
                self.assertEqual(mistake["term"], term)
                self.assertIn(words, mistake["text"])
                self.assertNotIn(review["moves"][0]["best"], mistake["text"].split())
                sketch = (better if "misses" in words else mistake)["sketch"]
                self.assertTrue(sketch["rings"] or sketch["arrows"])
                self.assertEqual(list(false_claims(review)), [])

    def test_a_nearer_or_truer_cause_is_preferred(self):
        for fen, move, words, never in [
            ("B:W16,18,19,20,23,26,30:B3,7,9,11,13,14,21", "14-17", "runs", "crown"),
            ("W:W15,18,21,22,27,28,31,32:B3,5,6,10,12,13,16,20", "22-17", "10x19", "crown"),
            ("B:W13,21,23,25,27,28,31:B3,4,5,6,15,16,18,20", "16-19", "", "hanging"),
            ("B:WK10,20,24,28:B11,12,13,22", "11-16", "", "break through"),
            ("B:W13,14,20,21,25,26,27,28,29,32:B1,3,4,5,6,7,11,12,15,19", "12-16", "", "losing"),
        ]:
            with self.subTest(fen):
                review = ask("review", "--rules", "russian", "--notation", "numeric", "--fen", fen,
                             "--moves", move, *QUICK)
                said = " ".join(each["text"] for each in remarks_of(review, "mistake"))
                self.assertIn(words, said)
                self.assertNotIn(never, said)
                self.assertEqual(list(false_claims(review)), [])

    def test_no_puzzle_gives_a_time_move_as_its_whole_reason(self):
        sheet = " ".join(run("puzzles", "--count", 600).stdout.split())
        reasons = re.findall(r"A time move: ([^.]*)", sheet)
        self.assertGreater(len(reasons), 20)
        for reason in reasons:
            self.assertRegex(reason, "move loses a piece|bound to jump")

    def test_the_checker_refuses_what_the_line_does_not_show(self):
        true = ask("review", "--moves", CANALEJAS, *QUICK)
        self.assertEqual(list(false_claims(true)), [])
        for old, new in ("takes five", "takes six"), ("19-15", "19-16"), ("It allows", "It risks"):
            review = copy.deepcopy(true)
            remark = review["moves"][4]["remarks"][0]
            self.assertIn(old, remark["text"])
            remark["text"] = remark["text"].replace(old, new)
            self.assertEqual(len(list(false_claims(review))), 1)

    def test_the_glossary_shows_each_cause(self):
        for term, words in [("hanging piece", "hanging:"), ("wrong jump", "wrong jump:"),
                            ("threat", "threatens"), ("zugzwang", "runs out of"),
                            ("last move", "hands White"), ("breakthrough", "through to crown")]:
            self.assertIn(words, " ".join(run("terms", term).stdout.split()))

    def test_the_coach_speaks_to_the_player_and_leads_with_his_lesson(self):
        words = ("review", "--moves", CANALEJAS, *QUICK, "--side")
        review = ask(*words, "black")
        self.assertEqual([review["summary"][0][key] for key in ("kind", "index", "term")],
                         ["lesson", 4, "stroke"])
        self.assertIn("You lost the game with 3. 8-11", remarks_of(review, "outcome")[0]["text"])
        self.assertTrue(run(*words, "black").stdout.startswith("The lesson of this game"))
        self.assertEqual(remarks_of(ask(*words, "white"), "lesson"), [])

    def test_every_sentence_has_the_chosen_square_names(self):
        for fen, move, _, _ in MISTAKES:
            review = ask("review", "--fen", fen, "--moves", move, *QUICK, "--notation", "algebraic")
            for remark in review["moves"][0]["remarks"]:
                self.assertNotRegex(remark["text"], r"\b\d+[-x]\d| on \d")
        sheet = run("puzzles", "--count", 600, "--notation", "jamaican").stdout
        answers = sheet.split("Answers")[1]
        self.assertEqual(re.findall(r"\b\d+[-x]\d|(?:on|of|and|,)\s\d+\b(?!\. )", answers), [])

    def test_a_draw_by_a_limit_is_never_called_a_loss(self):
        shuffle = "29-25 1-5 25-22 5-9 22-29 9-13"
        for review in ask_all("review", "--fen", "W:WK29:BK1,K3,K12,K20", "--moves", shuffle,
                              "--king-moves", 3, *QUICK):
            self.assertEqual(review["result"], "draw")
            self.assertNotIn("loss", [move["verdict"] for move in review["moves"][-2:]])
            self.assertNotRegex(" ".join(each["text"] for each in review["summary"]), r"\blost\b")


if __name__ == "__main__":
    unittest.main()
