"""The book's rules for two people: time, the huff and the match score."""
import unittest

from program import ask, run


class Time(unittest.TestCase):
    def limits(self, fen):
        answer = ask("referee", "time", "--fen", fen)
        return answer["call_at"], answer["lose_at"]

    def test_only_a_single_capture_shortens_the_time(self):
        self.assertEqual(self.limits("B:W18:B15"), (60, 120))
        self.assertEqual(self.limits("B:W18:B14,15"), (300, 360))
        self.assertEqual(self.limits("B:W30:B4"), (300, 360))

    def test_the_call_comes_a_minute_before_the_loss(self):
        states = [ask("referee", "time", "--elapsed", s)["state"] for s in (299.9, 300, 359.9, 360)]
        self.assertEqual(states, ["thinking", "called", "called", "lost"])


def huff(fen, move, *more):
    return ask("referee", "huff", "--fen", fen, "--move", move, *more)


class Huff(unittest.TestCase):
    def test_a_legal_move_gives_no_huff(self):
        self.assertEqual(huff("B:W18,30:B1,15", "15x22"), {"legal": True})
        self.assertEqual(huff("B:W14,23,30:B9", "9x27"), {"legal": True})

    def test_a_missed_capture(self):
        self.assertEqual(huff("B:W18,30:B1,15", "1-5"), {
            "legal": False, "stand": "W:W18,30:B5,15", "captures": ["15x22"],
            "huffs": [{"squares": [15], "fen": "W:W18,30:B5"}]})

    def test_any_or_all_offenders_go_from_where_they_now_stand(self):
        huffs = huff("B:W18,32:B1,14,15", "15-19")["huffs"]
        self.assertEqual([choice["squares"] for choice in huffs], [[14], [19], [14, 19]])
        self.assertEqual(huffs[2]["fen"], "W:W18,32:B1")

    def test_an_unfinished_capture_keeps_what_it_took(self):
        answer = huff("B:W14,23,30:B1,9", "9x18")
        self.assertEqual((answer["stand"], answer["captures"]), ("W:W23,30:B1,18", ["9x18x27"]))
        self.assertEqual(answer["huffs"], [{"squares": [18], "fen": "W:W23,30:B1"}])

    def test_a_king_that_lands_where_it_cannot_go_on(self):
        self.assertEqual(huff("B:W11,23:B1,K4", "4x22")["stand"], "W:W23:B1,K22")

    def test_the_lesser_capture_offends_only_where_the_most_must_be_taken(self):
        fen = "B:W8,14,23:B4,9"
        self.assertTrue(huff(fen, "4x11")["legal"])
        self.assertEqual(huff(fen, "4x11", "--rules", "pool-most")["huffs"][0]["squares"], [9])

    def test_any_other_fault_is_refused(self):
        for move in ("1-10", "15-11", "18-14", "2-6", "15x22x31", "soon"):
            run("referee", "huff", "--fen", "B:W18,30:B1,15", "--move", move, status=1)


def score(results, games=2, *more):
    return ask("referee", "score", "--games", games, "--results", results, *more)


class Score(unittest.TestCase):
    def test_colours_alternate(self):
        self.assertEqual(score("black", 4), {
            "points": [1, 0], "played": 1, "games": 4, "winner": None, "first_plays": "white"})
        self.assertEqual(score("white", 2, "--rules", "russian")["points"], [1, 0])

    def test_a_tie_goes_on_in_blocks_of_two(self):
        self.assertEqual(score("black black")["games"], 4)
        self.assertIsNone(score("draw draw white")["winner"])
        self.assertEqual(score("draw draw white white")["games"], 6)
        answer = score("draw draw white draw")
        self.assertEqual((answer["points"], answer["winner"]), ([1.5, 2.5], "second"))

    def test_a_lead_that_cannot_be_caught_wins(self):
        self.assertIsNone(score("black white", 4)["winner"])
        self.assertEqual(score("black white draw", 4)["winner"], "first")

    def test_refusals(self):
        run("referee", "score", "--games", 3, status=2)
        run("referee", "score", "--results", "black red", status=1)
        run("referee", "score", "--results", "black white draw", status=1)


if __name__ == "__main__":
    unittest.main()
