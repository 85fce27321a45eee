"""Pruning must never hide a sacrifice: a short search finds each of the 1950 book's shots."""
import unittest

from program import TESTS, ask_all

CLEAR_WIN = 60


class Shots(unittest.TestCase):
    def test_each_shot_is_played_or_bettered(self):
        lines = (TESTS / "engine" / "shots.tsv").read_text().splitlines()[1:]
        shots = [line.split("\t") for line in lines]
        answers = ask_all("analyze", "--fen", "-", "--nodes", 20000, "--pieces", 0, "--hash", 1,
                          stdin="\n".join(fen for fen, _, _ in shots))
        self.assertEqual(len(answers), len(shots))
        self.assertGreater(len(shots), 40)
        for (fen, line, source), answer in zip(shots, answers):
            with self.subTest(source=source, fen=fen):
                self.assertTrue(answer["best"] == line.split()[0] or answer["score"] >= CLEAR_WIN,
                                answer)


if __name__ == "__main__":
    unittest.main()
