"""The verbs moves and perft, and what people type into them."""
import csv
import unittest
from collections import defaultdict

from program import TESTS, ask, ask_all, run

START = "B:W21-32:B1-12"


def vectors(name):
    with open(TESTS / "vectors" / name, encoding="utf-8") as file:
        return list(csv.reader(file, delimiter="\t"))[1:]


def after(fen, moves, *options):
    return ask("moves", "--fen", fen, "--moves", moves, *options)


def refusal(fen, moves, *options):
    return run("moves", "--fen", fen, "--moves", moves, *options, status=1).stderr


class Vectors(unittest.TestCase):
    def test_legal_moves(self):
        by_rules = defaultdict(list)
        for _, rules, fen, moves in vectors("moves.tsv"):
            by_rules[rules].append((fen, sorted(moves.split())))
        for rules, rows in by_rules.items():
            fens = "\n".join(fen for fen, _ in rows)
            answers = ask_all("moves", "--rules", rules, "--fen", "-", stdin=fens)
            found = [(answer["fen"], sorted(f"{m['move']}={m['fen']}" for m in answer["moves"]))
                     for answer in answers]
            self.assertEqual(found, rows, rules)

    def test_shallow_perft(self):
        for rules, fen, counts in vectors("perft.tsv"):
            position = [] if fen == "start" else ["--fen", fen]
            depth, nodes = [pair for pair in enumerate(map(int, counts.split()), 1)
                            if pair[1] < 5_000_000][-1]
            self.assertEqual(ask("perft", depth, "--rules", rules, *position)["nodes"], nodes)
        self.assertEqual(ask("perft", 0)["nodes"], 1)
        run("perft", status=2)

    def test_typed(self):
        # What each row's words come to: parts of the refusal, or fields of the answer.
        outcomes = [["3x14x5", "3x12x23x5"], {"fen": "W:W8,19:BK5"}, ["must land on 15 and go on"],
                    {"fen": "W:W:B10"}, ["15x6 is compulsory"],
                    ["two pieces in a row cannot be jumped"], {"result": "white", "moves": []},
                    {"result": "black"}, ["move 2 ", "11-15"], ["there is no square 33"],
                    ["square 5 is given twice"], ["a White man cannot stand uncrowned on 2"],
                    {"fen": "W:W6,7,17:B12,K29"}]
        for (fen, moves, _), outcome in zip(vectors("typed.tsv"), outcomes, strict=True):
            if isinstance(outcome, list):
                for part in outcome:
                    self.assertIn(part, refusal(fen, moves))
                continue
            answer = after(fen, moves)
            self.assertEqual({name: answer[name] for name in outcome}, outcome)
            saved = run("convert", "-", stdin=f'[FEN "{fen}"] {moves} *').stdout
            self.assertEqual(ask("convert", "-", stdin=saved)["final"], answer["fen"])


class Typing(unittest.TestCase):
    def test_ways_to_write_a_line(self):
        wanted = after(START, "11-15 22-18 15x22")["fen"]
        for line in ["1. 11 - 15, 22 - 18; 2. 15 x 22", "1.11-15 1...*22-18?! 2.15-22! 1-0",
                     "11–15\u00a022—18 15×22", "1) 11-15 - 22-18 2) 15X22K", "f6e5 C3-D4 E5:C3",
                     "fe5 cd4 e:c3", "f6-е5 с3-d4 е5хс3"]:
            self.assertEqual(after(START, line)["fen"], wanted, line)

    def test_ways_to_write_a_path(self):
        for path in ["10x17x26x19x10", "10x19x26x17x10", "10x26x10"]:
            self.assertEqual(after("B:W14,15,22,23:B10", path)["fen"], "W:W:B10")
        for path in ["29x24", "29x15x24", "29x22x24", "29x22x15x24"]:
            self.assertEqual(after("B:W19,25:BK29", path)["fen"], "W:W:BK24")
        self.assertIn("must land on 15", refusal("B:W19,25:BK29", "29x18x24"))

    def test_a_short_move_is_settled_by_a_later_one(self):
        fen = "W:Wc3,Kc5:Bh8"
        self.assertIn("c3-d4 or c5-d4", refusal(fen, "cd4"))
        self.assertIn("c3-d4 or c5-d4", refusal(fen, "cd4 hg7"))
        self.assertEqual(after(fen, "cd4 hg7 ca7")["fen"], "B:WK5,18:B8")

    def test_reasons(self):
        for fen, move, reason in [
                (START, "22-18", "it is Black's move, and the piece on 22 is White's"),
                (START, "14-18", "there is no piece on 14"),
                (START, "11-14", "not on one diagonal"),
                (START, "11-18", "a man moves one square"),
                (START, "7-11", "is not empty"),
                (START, "8-15", "cannot jump its own side"),
                (START, "11-45", "there is no square 45"),
                (START, "f6-f5", "f5 is a light square"),
                (START, "11-15 castles", '"castles" is not a move'),
                ("B:W30:B15", "15-11", "only forward"),
                ("B:W14,23:B9", "9x18", "must be finished: 9x18x27"),
                ("B:W14,15:B10,12", "12-16", "10x17 or 10x19 is compulsory"),
                ("B:W32:B28", "28-24", "the game is over")]:
            self.assertIn(reason, refusal(fen, move))
        self.assertIn("the most pieces, so 9x18x27 is compulsory",
                      refusal("B:W8,14,23:B4,9", "4x11", "--rules", "pool-most"))

    def test_ways_to_write_a_fen(self):
        for fen in ["b: b1 ,k5 : w21-22,K30.", "B:Wa3,c3,Kc1:Bb8,Ka7:H0:F1", "B:WK30,22,21,:B01,K5",
                    '[FEN "B:W21,22,K30:B1,K5"]', "“B:W21–22,K30:B1,K5”"]:
            self.assertEqual(ask("moves", "--fen", fen)["fen"], "B:W21,22,K30:B1,K5")
        for fen in ["", "B", "X:W21:B1", "B:W21", "B:W21:W22", "B:W25-21:B1", "B:W21:B1 junk",
                    "B:W0:B1", "B:W2100000000000:B1", "B:WK:B1", "B:W:B"]:
            run("moves", "--fen", fen, status=1)


class Answers(unittest.TestCase):
    def test_a_move_says_how_to_draw_it(self):
        self.assertEqual(ask("moves", "--fen", "B:W18,26:B15")["moves"], [
            {"move": "15x22x31", "fen": "W:W:BK31", "short": "15x31", "route": [15, 22, 31],
             "captured": [18, 26], "crowns": True}])

    def test_counts_and_draws(self):
        fen = "W:WK21:BK2,K22,K31"
        self.assertIsNone(ask("moves")["count"])
        self.assertEqual(after(fen, "21-14 31-24 14-32")["count"], 2)
        drawn = after("B:WK32:BK4", "4-8 32-28 8-4 28-32 " * 2)
        self.assertEqual((drawn["result"], drawn["moves"]), ("draw", []))
        self.assertIn("repetition", drawn["drawn_by"])

    def test_text_for_people(self):
        self.assertIn("White must capture: c3xe5", run(
            "moves", "--rules", "russian", "--fen", "W:Wc3:Bd4").stdout)


if __name__ == "__main__":
    unittest.main()
