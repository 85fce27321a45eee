"""Finding and exploring: against a plain scan of made games, and each filter's own cases."""
import random
import unicodedata
import unittest

import plain_collection as plain
from collecting import CollectionCase, game, rounds
from program import PROGRAM, ask_all, run

START = "B:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12"
RESULTS = ["1-0", "0-1", "1/2-1/2", "*"]


def made_games(chance, count, plies):
    """Few choices at each move, so that the games often transpose."""
    lines = [[{"fen": START}] for _ in range(count)]
    for _ in range(plies):
        fens = "\n".join(line[-1]["fen"] for line in lines)
        for line, answer in zip(lines, ask_all("moves", "--fen", "-", stdin=fens)):
            line += chance.sample(answer["moves"][:3], 1) if answer["moves"] else []
    return "".join(game(" ".join(step["move"] for step in line[1:chance.randint(1, plies)]),
                        Round=number, Result=chance.choice(RESULTS),
                        Date=chance.randint(1950, 1955),
                        **dict(zip(("Black", "White"), chance.sample("ABCD", 2))))
                   for number, line in enumerate(lines))


class Search(CollectionCase):
    def test_counts_agree_with_a_plain_scan(self):
        chance = random.Random(5)
        pdn = made_games(chance, 120, 24)
        games = plain.scan(PROGRAM, pdn.encode())
        self.add(pdn)
        fens = sorted(plain.transposed(games)) + [START]
        self.assertGreater(len(fens), 20)
        as_white = [one for one in games if one.tags["White"] == "A"]
        for some, words in (games, ()), (as_white, ("--player", "a", "--side", "white")):
            answers = self.games("explore", *words, "--fen", "-", stdin="\n".join(fens))
            self.assertEqual([plain.comparable(answer) for answer in answers],
                             [plain.explore(some, fen) for fen in fens])
        for fen in chance.sample(fens, 12):
            counts = plain.material(chance.choice(chance.choice(games).fens[:9]))
            self.assertEqual(
                self.ids("--fen", fen, "--material", counts, "--year", "1951-1954"),
                [number for number, one in enumerate(games, 1) if fen in one.fens
                 and counts in map(plain.material, one.fens)
                 and "1951" <= one.tags["Date"] <= "1954"])
        latest = sorted(range(1, 121), key=lambda id: (games[id - 1].tags["Date"], id))[::-1]
        pages = [self.games("find", "--limit", 50, "--page", page) for page in (1, 2, 3, 4)]
        self.assertEqual([found["id"] for page in pages for found in page], latest)
        self.assertEqual(pages[2][0]["total"], 120)

    def test_a_game_counts_once_at_its_first_visit(self):
        fen = "B:WK30,21:BK4,12"
        self.add(game("1. 4-8 30-26 2. 8-4 26-30 3. 12-16", FEN=fen))
        (answer,) = self.games("explore", "--fen", fen)
        self.assertEqual([(move["move"], move["games"]) for move in answer["moves"]], [("4-8", 1)])
        self.assertEqual(self.games("find", "--fen", "W:WK30,21:BK4,16")[0]["ply"], 5)

    def test_the_index_has_no_seam_between_segments(self):
        self.add("".join(game("1. 11-15" if number % 3 else "1. 9-13", Round=number)
                         for number in range(1, 32768 + 4)))
        self.assertEqual([move["games"] for move in self.games("explore")[0]["moves"]],
                         [21848, 10923])
        found = self.games("find", "--moves", "9-13", "--material", "12,0,12,0", "--limit", 3)
        self.assertEqual([one["id"] for one in found], [32769, 32766, 32763])

    def test_rule_sets(self):
        self.add(game("1. c3-d4 d6-c5", GameType=25))
        self.assertEqual(self.games("explore")[0]["moves"][0]["short"], "c3-d4")
        self.add(game() + game("1. 22-18", GameType="26"))
        self.assertEqual(self.ids("--moves", "c3-d4"), [1, 3])
        self.assertEqual(self.ids("--moves", "c3-d4", "--rules", "russian"), [1])
        self.assertEqual(self.games("explore")[0]["moves"][0]["move"], "11-15")
        self.assertIn("leaves out the 2 in which White",
                      run("games", "explore", env=self.env).stderr)
        self.assertEqual(self.games("explore", "--rules", "brazilian")[0]["games"], 1)
        self.assertIn("not legal", self.refusal("find", "--moves", "11-20"))

    def test_results_events_years_and_openings(self):
        self.add(game(Black="Ann", White="Bea", Result="1-0", Event="X Open", Date="21.06.1950")
                 + game(Black="Bea", White="Ann", Result="1-0", Event="XI Open", Date="1950.07.??")
                 + game("1. 11-16 24-19 2. 9-14 22-17", Black="Cy", White="Ann", EventDate="1960")
                 + game("1. 9-14 24-19 2. 11-16 22-17", Result="1/2-1/2", Opening="Mine"))
        for words, ids in [(("--player", "Ann", "--result", "win"), [1]),
                           (("--player", "Ann", "--result", "loss"), [2]),
                           (("--player", "Ann", "--opponent", "Bea"), [1, 2]),
                           (("--result", "black"), [1, 2]), (("--result", "unfinished"), [3]),
                           (("--event", "open"), [1, 2]), (("--event", "x op"), [1, 2]),
                           (("--event", "x open"), [1]), (("--year", "1950"), [1, 2]),
                           (("--year", "1951-1960"), [3]), (("--opening", "alley"), [3, 4]),
                           (("--opening", "mine"), [4]), (("--player", "Dee"), [])]:
            self.assertEqual(self.ids(*words), ids, words)
        found = self.games("find", "--player", "Ann")
        self.assertEqual([(one["id"], one["side"]) for one in found],
                         [(3, "white"), (2, "white"), (1, "black")])
        (summary,) = self.games("summary")
        self.assertEqual((summary["games"], summary["first_year"], summary["last_year"]),
                         (4, 1950, 1960))
        self.assertRegex(run("games", "find", "--limit", 1, "--page", 3, env=self.env).stdout,
                         "1  21.06.1950  Ann - Bea +1-0 +X Open\n3 to 3 of 4 games; --page 4")
        for words in ("--side", "black"), ("--result", "win"), ("--year", "50s"), ("--material", 3):
            self.refusal("find", *words, status=2)

    def test_dates_as_people_write_them(self):
        dates = ["06211950", "1950-03-04", "19500621", "22.06.1950", "July 1951"]
        self.add("".join(game(Date=date) for date in reversed(dates)))
        self.assertEqual([one["tags"]["Date"] for one in self.games("find", "--year", "1950-1951")],
                         dates[::-1])


class Names(CollectionCase):
    def test_case_accents_and_punctuation(self):
        names = ["José Núñez", "Ёлкин Й.", "Straße", "O’Brien", "Łukasz Søren", "Smith",
                 "Smith, J.", "Smithson", "王 小明"]
        self.add("".join(game(Black=name) for name in names))
        for query, ids in [("JOSE NUNEZ", [1]), ("nunez, jose\u0301", [1]), ("елкин", [2]),
                           ("STRASSE", [3]), ("obrien", [4]), ("lukasz soren", [5]), ("smith", [6]),
                           ("j smith", [7]), ("smi", [6, 7, 8]), ("smith s", []), ("王", [9]),
                           ("' OR 1 --", []), ("%", []), ("_", []), ("", []),
                           ("?", list(range(1, 10)))]:
            # The last means the players who have no name.
            self.assertEqual(self.ids("--player", query), ids, query)

    def test_every_letter_is_found_by_its_plain_form(self):
        letters = [chr(code) for first, end in ((0xC0, 0x250), (0x370, 0x530), (0x1E00, 0x1F00))
                   for code in range(first, end) if unicodedata.category(chr(code)) in ("Lu", "Ll")]

        def plain_form(letter):
            return unicodedata.normalize("NFD", letter.lower())[0]
        self.add(game(Black="".join(letters)))
        self.assertEqual(self.ids("--player", "".join(map(plain_form, letters))), [1])

    def test_joining_and_separating(self):
        self.add(rounds(2, Black="Ann Lee") + game(White="Annie") + game(Black="Lee, A."))
        self.assertIn("could be 'Ann Lee' or 'Lee, A.'",
                      self.refusal("join", "Annie", "--to", "Lee"))
        self.games("join", "Annie", "--to", "Lee A")
        self.assertEqual(self.games("join", "lee a", "--to", "ann lee"),
                         [{"name": "Ann Lee", "games": 4}])
        self.add(game(Black="ANNIE", Round=9))
        self.assertEqual(self.ids("--player", "Lee, A."), [1, 2, 3, 4, 5])
        (player,) = self.games("players", "annie")
        self.assertEqual([player[key] for key in ("name", "black", "white", "spellings")],
                         ["Ann Lee", 4, 1, ["Annie", "Lee, A."]])
        self.assertIn('"Annie"', self.exported())
        self.games("separate", "Annie")
        self.assertEqual(self.ids("--player", "Ann Lee"), [1, 2, 4])
        self.assertIn("joined to no other", self.refusal("separate", "Annie"))

    def test_a_name_with_no_games_left_hides_no_other(self):
        self.add(game(Black="Smith") + game(Black="Smith J."))
        self.games("delete", 1)
        self.assertEqual(self.ids("--player", "Smith"), [2])


if __name__ == "__main__":
    unittest.main()
