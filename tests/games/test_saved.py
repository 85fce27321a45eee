"""The collection under `serve`: its token, its profiles, and the games that the page has saved."""
import json
import shutil
import unittest

from collecting import SHORT, CollectionCase, game, saved
from program import TESTS, contract, run
from server import Server


class Migration(CollectionCase):
    def test_the_games_that_the_first_release_saved_are_in_the_collection(self):
        file = shutil.copy(TESTS / "games/samples/saved-games-1.sqlite",
                           self.home / "user-data.sqlite")
        before = file.read_bytes()
        for _ in range(2):
            found = self.games("find")
            self.assertEqual([(one["id"], one["title"], one["plies"]) for one in found],
                             [(2, "Ann - Level 3", 4), (1, "A trap", 5)])
        self.assertIn("3. 8-11? {Loses two men.} (3. 10-14)", self.exported())
        self.assertEqual(self.games("find", "--profile", "bea")[0]["rules"], "russian")
        self.assertEqual(file.read_bytes(), before)


class Served(CollectionCase):
    def setUp(self):
        super().setUp()
        self.server = self.enterContext(Server(self.home))

    def save(self, *words, **fields):
        self.assertTrue(self.server.ask("store commit", saved(*words, **fields))[0]["committed"])

    def remove(self, name, version):
        self.server.ask("store commit", {"profile": "first", "kind": "game", "id": name,
                                         "expected": version})

    def test_every_verb_needs_the_token(self):
        verbs = [name for name in contract().verbs if name.startswith(("games ", "page coll"))]
        self.assertGreater(len(verbs), 9)
        for verb in verbs:
            with self.server.send("POST", "/api/" + verb.replace(" ", "/"),
                                  headers={"Authorization": ""}) as response:
                self.assertEqual(response.status, 401, verb)

    def test_each_profile_has_its_own_and_the_terminal_shares_it(self):
        self.add(game(Round=1))
        for id, name in ("first", "Zoe"), ("b7", "Bea"):
            self.server.ask("store commit", {"profile": "", "kind": "profile", "id": id, "saved": 1,
                                             "text": name})
        self.server.ask("games import", {"profile": "b7", "text": game(Round=2)})
        self.assertEqual(self.server.ask("games find", {"profile": "first"}), self.games("find"))
        self.assertEqual(self.games("find", "--profile", "bea")[0]["tags"], {"Round": "2"})
        self.assertIn("collection of Zoe", run("games", "find", env=self.env).stderr)
        self.assertRegex(self.refusal("find", "--profile", "Cy"), "no profile 'Cy'.*'Bea', 'Zoe'")
        self.server.ask("page collection", {"profile": "b7", "erase": ""})
        self.assertEqual((self.ids("--profile", "Bea"), self.ids()), ([], [1]))

    def test_the_collection_follows_a_saved_game(self):
        self.save("a", game(), draft=True)
        self.assertEqual(self.ids(), [])
        self.save("a", game("1. 11-15 {First.}"), 2, 1)
        self.assertEqual([(one["saved"], one["title"]) for one in self.games("find")],
                         [("a", "Title of a")])
        self.save("a", game("1. 11-15 {Second.}", Result="1-0"), 3, 2)
        self.assertEqual(self.ids("--result", "black"), [1])
        self.assertNotIn("First", self.exported())
        self.save("a", game("1. 9-13"), 4, 3)
        self.assertEqual((self.ids("--moves", "11-15"), self.ids("--moves", "9-13")), ([], [2]))
        self.assertEqual(self.exported("--imported"), "")
        self.remove("a", 4)
        self.assertEqual(self.ids(), [])

    def test_a_game_that_is_both_saved_and_imported_counts_once(self):
        noted = game(SHORT + " {Saved.}")
        for imported_first in True, False:
            if imported_first:
                self.add(game())
            self.save("a", noted)
            self.assertEqual(self.add(game()), {"duplicates": 1})
            self.assertEqual(self.exported().count("{Saved.}"), 1)
            self.assertEqual(self.games("explore")[0]["games"], 1)
            self.remove("a", 1)
            self.assertEqual(self.exported(), run("convert", "-", stdin=game()).stdout)
            self.games("delete", "--all")

    def test_two_records_of_one_game(self):
        self.save("a", game(SHORT + " {One.}"))
        self.save("b", game(SHORT + " {Two.}"), 2)
        self.assertIn("{One. Two.}", self.exported())
        self.remove("a", 1)
        self.assertIn("{Two.}", self.exported())
        self.assertEqual(self.ids(), [1])

    def test_deleting_leaves_the_record_and_damage_is_passed_over(self):
        self.save("a", game())
        self.save("illegal", game("1. 11-20"))
        for name, text in ("not JSON", '{"draft'), ("no PDN", json.dumps({"pdn": 5})):
            self.server.ask("store commit", {**saved(name, ""), "text": text})
        self.assertEqual(self.games("delete", "--all"), [{"deleted": 1}])
        self.assertEqual((self.ids(), len(self.server.ask("store read"))), ([], 4))


if __name__ == "__main__":
    unittest.main()
