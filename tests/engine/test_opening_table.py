"""The table of rated openings, and the ballots that are drawn from it."""
import tempfile
import unittest
from pathlib import Path

from program import PROGRAM, ask, ask_all, run


def table(*words):
    return ask_all("openings", "table", *words)


class OpeningTable(unittest.TestCase):
    def test_every_opening_is_rated_once(self):
        for plies in range(5):
            rows = table("--plies", plies)
            self.assertEqual(len({tuple(row["moves"]) for row in rows}),
                             ask("perft", plies)["nodes"] if plies else 1)
            ratings = {}
            for row in rows:
                rating = (row["score"], row["best"], row["danger"])
                self.assertEqual(ratings.setdefault(row["fen"], rating), rating)
                self.assertEqual(row["balanced"], abs(row["score"]) <= 15)

    def test_the_ratings_are_those_of_a_search(self):
        for row in table("--plies", 4)[::60]:
            moves = " ".join(row["moves"])
            searched = ask("analyze", "--moves", moves, "--nodes", 100000)
            self.assertEqual(searched["fen"], row["fen"])
            self.assertAlmostEqual(searched["score"], row["score"], msg=moves,
                                   delta=20 + abs(row["score"]) / 2)

    def test_a_blunder_is_lost_and_an_opening_is_named(self):
        rows = {row["moves"][-1]: row for row in table("--moves", "11-16 24-20")}
        self.assertGreater(rows["10-15"]["score"], 100)
        self.assertEqual(rows["10-15"]["danger"]["black"], 1)
        self.assertIn("Bristol", rows["16-19"]["leads_to"])
        self.assertIn("Alley Game", {row["name"] for row in table("--plies", 4)})

    def test_white_may_move_first(self):
        ours, = table("--moves", "11-16 24-20 10-15", "--plies", 3)
        theirs, = table("--moves", "22-17 9-13 23-18", "--plies", 3, "--rules", "pool-unified")
        self.assertEqual((theirs["score"], theirs["danger"]["white"]),
                         (ours["score"], ours["danger"]["black"]))
        self.assertIn("not for russian", run("openings", "table", "--rules", "russian",
                                             status=1).stderr)

    def test_a_ballot_is_balanced_and_follows_its_seed(self):
        drawn = [table("--ballot", 3, "--seed", seed) for seed in (*range(10), 0)]
        self.assertEqual(drawn[0], drawn[-1])
        self.assertGreater(len({row["fen"] for row, in drawn}), 6)
        self.assertTrue(all(row["balanced"] and len(row["moves"]) == 3 for row, in drawn))
        said = run("play", "--ballot", 3, "--seed", 0, "--side", "both", stdin="fen\n").stdout
        self.assertIn(drawn[0][0]["fen"], said)

    def test_a_match_plays_each_drawn_opening_from_both_sides(self):
        engine = f"{PROGRAM} hub"
        with tempfile.TemporaryDirectory() as folder:
            pdn = Path(folder) / "match.pdn"
            run("match", "--engine", engine, "--engine", engine, "--games", 6, "--nodes", 50,
                "--ballot", 4, "--parallel", 1, "--pdn", pdn)
            played = [game["moves"][:4] for game in ask_all("convert", pdn)]
        balanced = [row["moves"] for row in table("--plies", 4, "--balanced")]
        self.assertEqual(played[::2], played[1::2])
        self.assertEqual(len({tuple(moves) for moves in played if moves in balanced}), 3)
