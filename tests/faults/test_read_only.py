"""A data folder that cannot be written: all can still be read, and each failed save says why."""
import ctypes
import os
import subprocess
import sys
import unittest

from collecting import Collecting, game, saved
from faults import CAMPAIGN, DRAWS, GAME, PROVE, FaultCase, record, stored
from program import run
from proving import DRAWN
from server import Server

DENIED = "Permission denied"
PR_CAPBSET_DROP, CAP_DAC_OVERRIDE = 24, 1


def setUpModule():
    # Root's children then obey permissions. Under another uid they might not reach the program.
    if sys.platform == "linux" and os.geteuid() == 0:
        ctypes.CDLL(None).prctl(PR_CAPBSET_DROP, *map(ctypes.c_ulong, (CAP_DAC_OVERRIDE, 0, 0, 0)))


class ReadOnly(Collecting, FaultCase):
    def protect(self, *paths):
        for path in paths:
            self.addCleanup(path.chmod, path.stat().st_mode)
            path.chmod(0o555)
        if not subprocess.run(["touch", self.home / "probe"], capture_output=True).returncode:
            self.skipTest("this user may write anywhere")

    def test_proving_answers_and_says_what_is_not_kept(self):
        self.prove(DRAWN)
        self.protect(self.home, self.home / "proofs", *(self.home / "proofs").iterdir())
        self.assertEqual(self.known([DRAWN]), ["draw"])
        done = run(*PROVE, "--fen", DRAWS[-1], "--json", env=self.env)
        self.assertIn('"verdict":"draw"', done.stdout)
        self.assertRegex(done.stderr, f"not remembered: .*pool.proved: {DENIED}")
        self.assertRegex(done.stderr, f"search will not be saved: .*unfinished.*: {DENIED}")

    def test_work_that_must_be_saved_is_refused(self):
        games = self.home / "games.pdn"
        games.write_text(GAME)
        self.protect(self.home)
        for words, place in ((CAMPAIGN, "proofs"),
                             (("convert", games, "--out", games), "games.pdn"),
                             ((*PROVE, "--out", self.home / "start.txt"), "start.txt")):
            self.assertRegex(self.refusal(*words), f"{place}.*: {DENIED}")
        self.assertRegex(self.refusal("endgame", "build", "--pieces", 3,
                                      env={"SPEARHIT_HOME": self.home / "new"}), f"new.*: {DENIED}")
        self.assertEqual(games.read_text(), GAME)

    def test_a_store_can_be_read_and_so_exported(self):
        with Server(self.home) as server:
            server.ask("store commit", record("a", "kept"))
        for protected in (self.home, self.home / "user-data.sqlite"):
            self.protect(protected)
            with Server(self.home) as server:
                self.assertRegex(server.frames("store commit", record("b", "x"))[-1]["error"],
                                 f"user-data.sqlite: .*({DENIED}|readonly)")
                self.assertEqual(stored(server), {"a": "kept"})

    def test_saved_games_are_found_where_no_collection_can_be_made(self):
        with Server(self.home) as server:
            server.ask("store commit", saved("a", game()))
        self.protect(self.home)
        self.assertEqual(self.ids("--moves", "11-15"), [1])
        self.assertRegex(self.refusal("games", "import", "--text", GAME), f"games.sqlite.*{DENIED}")

    def test_a_store_that_cannot_be_made(self):
        self.protect(self.home)
        with Server(self.home) as server:
            self.assertIn(DENIED, server.frames("store commit", record("a", "x"))[-1]["error"])
            self.assertEqual(len(server.ask("moves")[0]["moves"]), 7)


if __name__ == "__main__":
    unittest.main()
