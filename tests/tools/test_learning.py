"""The training loop, at a size that takes seconds."""
import json
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from ranks import run_two_ranks
from program import PROGRAM, TESTS

BUILD = Path(PROGRAM).parent
SAMPLE_SIZE = 16


def call(*words):
    return subprocess.run([str(word) for word in words], check=True, text=True,
                          stdout=subprocess.PIPE).stdout


class Learning(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def test_one_generation_beats_counting_material(self):
        words = (sys.executable, TESTS.parent / "tools" / "learn.py", self.folder, "--build", BUILD,
                 "--generations", 1, "--samples", 40000, "--nodes", 60, "--epochs", 12,
                 "--games", 600, "--threads", 1)
        first = call(*words)
        score = json.loads((self.folder / "1.json").read_text())
        self.assertGreater(score["wins"], score["losses"])
        self.assertEqual(score["sprt"], "passed")
        trained = (self.folder / "1.net").stat().st_mtime_ns
        self.assertEqual(*((self.folder / name).read_bytes() for name in ("best.net", "1.net")))
        self.assertEqual(call(*words), first)
        self.assertEqual((self.folder / "1.net").stat().st_mtime_ns, trained)

    def test_a_network_is_not_promoted_on_too_few_games(self):
        call(sys.executable, TESTS.parent / "tools" / "learn.py", self.folder, "--build", BUILD,
             "--generations", 1, "--samples", 40000, "--nodes", 60, "--epochs", 12, "--games", 10,
             "--threads", 1)
        score = json.loads((self.folder / "1.json").read_text())
        self.assertGreater(score["wins"], score["losses"])
        self.assertEqual(*((self.folder / name).read_bytes() for name in ("best.net", "blank.net")))

    def test_self_play_carries_on_after_a_torn_write(self):
        out = self.folder / "games"
        words = (BUILD / "spearhit_selfplay", "--out", out, "--nodes", 20, "--pieces", 0)
        call(*words, "--samples", 200)
        kept = out.read_bytes()[:100 * SAMPLE_SIZE]
        out.write_bytes(kept + b"torn")
        call(*words, "--samples", 200)
        self.assertTrue(out.read_bytes().startswith(kept))
        self.assertEqual(out.stat().st_size % SAMPLE_SIZE, 0)
        self.assertGreaterEqual(out.stat().st_size, 200 * SAMPLE_SIZE)

    def test_tuning_moves_the_constants_and_keeps_its_suite(self):
        suite = self.folder / "suite"

        def tune(*words):
            lines = call(BUILD / "spearhit_tune", "--suite", suite, "--positions", 10, "--judge",
                         3000, "--nodes", 600, *words).splitlines()
            return dict(line.split() for line in lines)

        declared = dict(re.findall(r"X\((\w+), (-?\d+),",
                                   (TESTS.parent / "src/engine/search/tunables.h").read_text()))
        self.assertEqual(tune("--rounds", 0), declared)
        made = suite.read_bytes()
        tuned = tune("--rounds", 10, "--rate", 20)
        self.assertNotEqual(tuned["LMR_BASE"], declared["LMR_BASE"])
        self.assertEqual(tuned["ABDADA_DEPTH"], declared["ABDADA_DEPTH"])
        self.assertEqual(suite.read_bytes(), made)

    def test_each_rank_plays_its_own_games(self):
        run_two_ranks(BUILD / "spearhit_selfplay", "--out", self.folder / "games", "--nodes", 20,
                      "--pieces", 0, "--samples", 400)
        first, second = ((self.folder / f"games.{rank}").read_bytes() for rank in (0, 1))
        self.assertGreaterEqual(min(len(first), len(second)), 200 * SAMPLE_SIZE)
        self.assertNotEqual(first[:1000], second[:1000])


if __name__ == "__main__":
    unittest.main()
