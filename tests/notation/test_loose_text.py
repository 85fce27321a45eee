"""Games and positions as people post and print them."""
import csv
import random
import re
import unittest

from posted import CASES
from program import TESTS, ask, ask_all, parse_lines, run

PASTED = TESTS / "vectors" / "pasted"


class Vectors(unittest.TestCase):
    def test_every_case_holds(self):
        with open(PASTED / "cases.tsv", encoding="utf-8") as file:
            cases = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
        self.assertEqual(len(cases), 42)
        for case in cases:
            with self.subTest(case["file"]):
                rules = ("--rules", case["rules"]) if case["rules"] else ()
                done = run("convert", "-", "--json", *rules, status=None,
                           stdin=(PASTED / case["file"]).read_bytes())
                if done.returncode or case["expect"] == "refuse":
                    self.assertNotEqual(case["expect"], "read", done.stderr)
                    self.assertEqual(done.returncode, 1)
                    self.assertRegex(done.stderr, "(?i)" + case["cause"])
                else:
                    games = parse_lines(done.stdout)
                    self.assertEqual((str(len(games)), games[0]["fen"], games[-1]["final"]),
                                     (case["games"], case["start"], case["final"]))


def plainly(game):
    """The start and the moves of "FEN | MOVES", as they are read from PDN."""
    fen, _, moves = game.rpartition("|")
    read = ask("convert", "-", stdin=f'[FEN "{fen}"] {moves}' if fen else moves)
    return read["fen"], read["moves"]


class Posted(unittest.TestCase):
    def test_every_case_holds(self):
        for name, (text, *wanted) in CASES.items():
            with self.subTest(name):
                if isinstance(wanted[0], re.Pattern):
                    self.assertRegex(run("convert", "-", stdin=text, status=1).stderr, wanted[0])
                    continue
                games = ask_all("convert", "-", stdin=text)
                self.assertEqual([(game["fen"], game["moves"]) for game in games],
                                 [plainly(game) for game in wanted])


class Positions(unittest.TestCase):
    def test_a_list_with_a_misspelt_partner_is_refused(self):
        good = "Black: 5, 27. White: 14, 26. Black to play\n\n"
        for bad in "Black: 5. Whte: 14, K10. White to play", "Blak: 5. White: 14. Black to move":
            done = run("convert", "-", "--json", stdin=good + bad, status=1)
            self.assertEqual(len(parse_lines(done.stdout)), 1)
            self.assertRegex(done.stderr, ":3: .*cannot be read as a position")

    def test_each_fen_of_a_list_is_a_game(self):
        fens = ["B:W14,26:B5,27", "W:WK10,14:B5", "B:W30:B4"]
        text = "".join(f'[FEN "{fen}"]\n' for fen in [*fens, fens[-1]])
        self.assertEqual([game["fen"] for game in ask_all("convert", "-", stdin=text)], fens)


class Talk(unittest.TestCase):
    MOVES = ("11-15 23-19 8-11 22-17 4-8 17-13 15-18 24-20 9-14 28-24 11-15 26-23 8-11 31-26 14-17 "
             "21x14").split()
    TALK = [" A good move.{reply}", "\n\nBetter was {number} {other}.\n\n{reply}", " and then",
            " (or {other} here)", ". He thought about {other} for 10 minutes.{reply}",
            "\nIf {other} then 9-13.\n{reply}", "", "", "", "", "", ""]

    def test_prose_is_kept_as_comments(self):
        text = "At the club: 1. 11-15 A good move. 1... 23-19 (I thought) 2. 8-11 and I resigned."
        self.assertIn("{At the club:} 1. 11-15 {A good move.} 1... 23-19 {(I thought)} 2. 8-11\n"
                      "{and I resigned} *", run("convert", "-", stdin=text).stdout)

    def test_words_after_the_result_are_kept(self):
        self.assertIn("22-18 {on time} *",
                      run("convert", "-", stdin="1. 11-15 22-18 1-0 on time").stdout)

    def test_talk_among_the_moves_leaves_the_game_alone(self):
        dice = random.Random(1)
        games = []
        for _ in range(200):
            text = ""
            for ply, move in enumerate(self.MOVES):
                number = f"{ply // 2 + 1}{'...' if ply % 2 else '.'}"
                talk = dice.choice(self.TALK) if ply < len(self.MOVES) - 2 else ""
                text += ("" if ply % 2 else f" {number}") + f" {move}" + talk.format(
                    number=number, other=dice.choice(self.MOVES),
                    reply="" if ply % 2 else f" {number}..")
            games.append(text)
        read = ask_all("convert", "-", stdin="\n\n".join(games))
        self.assertEqual(len(read), len(games))
        for text, game in zip(games, read):
            self.assertEqual(game["moves"], self.MOVES, text)


if __name__ == "__main__":
    unittest.main()
