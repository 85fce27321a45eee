"""What goes into a collection comes out whole, and only once."""
import shutil
import sqlite3
import unittest
from contextlib import closing

from collecting import SHORT, CollectionCase, game, rounds
from program import OTHERS_ACCESS, TESTS, run

ANNOTATED = game('{Before} 1. 11-15! $14 {[%clk 0:01] a "note"} 22-18 (22-17 {or} 2. 8-11'
                 ' (2. 9-13)) 2. 15x22 /FEN "W:W21:B1"/ 21-17', Black="Ànn", Odd='a \\"tag\\"')


def tidy(pdn):
    return run("convert", "-", stdin=pdn).stdout


class Import(CollectionCase):
    def test_export_gives_back_every_tag_comment_and_variation(self):
        pdn = ANNOTATED + game("1. c3-d4", GameType=25) + game("", FEN="B:W21:BK4") + rounds(40)
        self.assertEqual(self.add(pdn), {"added": 43})
        self.assertEqual(self.exported(), tidy(pdn))
        self.assertEqual(self.games("show", 1)[0]["pdn"], tidy(ANNOTATED))
        self.assertEqual(self.add(self.exported()), {"duplicates": 43})

    def test_a_bad_game_is_reported_and_the_rest_of_all_the_files_go_in(self):
        first, second = self.home / "first.pdn", self.home / "second.pdn"
        first.write_text(game(Round=1) + game("1. 11-20") + game(Round=2))
        second.write_bytes(game(Round=2).encode("utf-16") + game(Round=3).encode("utf-16-le"))
        done = run("games", "import", first, second, self.home / "none.pdn", "--json", env=self.env,
                   status=1)
        self.assertEqual(done.stdout, '{"added":3,"duplicates":1,"refused":1,"updated":0}\n')
        self.assertRegex(done.stderr, "first.pdn:8: game 2, move 1: 11-20(.|\n)*none.pdn")

    def test_what_makes_a_game_the_same(self):
        tags = {"Black": "Ann Lee", "Date": "1950.??.??", "Site": "Here", "Result": "1-0"}
        self.add(game(**tags))
        for same in {"Black": "ANN LÉE"}, {"Date": "1950"}, {"Site": "?"}, {"Event": "?"}:
            self.assertEqual(self.add(game("11-15 22-18 15:22 25:18", **{**tags, **same})),
                             {"duplicates": 1}, same)
        for other in ({"Black": "Bea"}, {"Round": 2}, {"Site": "There"}, {"Result": "0-1"},
                      {"Rules": "pool-most"}):
            self.assertEqual(self.add(game(**{**tags, **other})), {"added": 1}, other)
        self.assertEqual(self.add(game(SHORT + " 3. 8-11", **tags)), {"added": 1})

    def test_one_game_from_several_sources_is_one_game_with_all_their_tags(self):
        copies = (game(Site="Atlanta", Annotator="Ann") + game(Site="ATLANTA", Annotator="Bea")
                  + game(Site="Atlanta, GA", Annotator="Ann"))
        self.assertEqual(self.add(copies), {"added": 1, "duplicates": 2, "updated": 2})
        self.assertEqual(self.add(copies), {"duplicates": 3})
        self.assertEqual(self.exported(), tidy(game(Site="Atlanta, GA", Annotator="Ann; Bea")))

    def test_games_that_differ_in_one_other_tag_are_all_known_again(self):
        pdn = "".join(game(Time=number) for number in range(30))
        self.assertEqual([self.add(pdn), self.add(pdn)], [{"added": 30}, {"duplicates": 30}])

    def test_a_duplicate_brings_its_notes(self):
        first = game("1. 11-15 {Mine.} 22-18 (22-17)")
        second = game("1. 11-15! {Yours.} 22-18 (22-17 2. 8-11) (22-18 2. 15x22)", Result="0-1")
        self.assertEqual(self.add(first + second), {"added": 1, "duplicates": 1, "updated": 1})
        self.assertEqual(self.add(first + second), {"duplicates": 2})
        self.assertEqual(self.exported("--result", "white"), tidy(game(
            "1. 11-15! {Mine. Yours.} 22-18 (22-17 2. 8-11) (22-18 2. 15x22)", Result="0-1")))

    def test_deleting(self):
        self.add(rounds(150, Event="Old") + rounds(20, Event="New"))
        for words in (), (1, "--all"), (1, "--event", "Old"):
            self.refusal("delete", *words, status=2)
        self.assertIn("--all to delete the 150", self.refusal("delete", "--event", "o", status=2))
        self.assertIn("no game 171", self.refusal("delete", 170, 171))
        self.assertEqual(self.games("delete", 160, 160), [{"deleted": 1}])
        self.assertIn("no game 160", self.refusal("show", 160))
        before = self.index_bytes()
        self.assertEqual(self.games("delete", "--event", "old", "--all"), [{"deleted": 150}])
        self.assertEqual(self.index_bytes(), before * 19 // 170)
        self.assertEqual(self.games("explore", "--moves", "11-15")[0]["games"], 19)
        self.assertEqual(self.add(rounds(20, Event="New")), {"added": 1, "duplicates": 19})
        self.assertEqual(self.ids()[-2:], [170, 171])

    def index_bytes(self):
        with closing(sqlite3.connect(self.home / "games.sqlite")) as database:
            query = "SELECT sum(length(bytes)) FROM blocks WHERE name LIKE 'index/%'"
            return database.execute(query).fetchone()[0]

    def test_the_file_is_private(self):
        self.add(game())
        self.assertEqual((self.home / "games.sqlite").stat().st_mode & OTHERS_ACCESS, 0)

    def test_the_first_format_opens_and_a_later_one_is_left_alone(self):
        file = self.home / "games.sqlite"
        shutil.copy(TESTS / "games/samples/games-1.sqlite", file)
        self.assertEqual(self.ids("--player", "annie", "--moves", "11-15", "--event", "open",
                                  "--material", "12,0,12,0", "--year", "2024", "--result", "loss"),
                         [3])
        self.assertEqual([move["move"] for move in self.games("explore")[0]["moves"]],
                         ["11-15", "11-16"])
        club = (TESTS / "docs/desk/club.pdn").read_text()
        self.assertEqual(self.add(club.replace("Club night", "CLUB NIGHT")), {"duplicates": 3})
        with closing(sqlite3.connect(file)) as database:
            database.execute("PRAGMA user_version = 2")
        before = file.read_bytes()
        self.assertIn("games.sqlite is from a newer Spearhit", self.refusal("find"))
        self.assertEqual(file.read_bytes(), before)

    def test_damaged_blocks_do_no_harm(self):
        self.add(ANNOTATED + rounds(3, Black="Ann"))
        for damage in "substr(bytes, 3)", "x'ff' || bytes || x'ffffffffffff'", "x'ffffffff'":
            with closing(sqlite3.connect(self.home / "games.sqlite")) as database, database:
                database.execute(f"UPDATE blocks SET bytes = {damage} WHERE name != 'head'")
            for words in ("find", "--player", "a"), ("explore",), ("players",), ("export",):
                self.assertIn(run("games", *words, env=self.env, status=None).returncode, (0, 1))


if __name__ == "__main__":
    unittest.main()
