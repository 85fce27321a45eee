"""A disk that fills: at a chosen byte by a limit on files' size, and for real in a small tmpfs."""
import os
import resource
import shutil
import subprocess
import sys
import unittest

from collecting import Collecting, rounds
from faults import CAMPAIGN, GAME, PROVE, FaultCase, contents, limit, match_of, record, stored
from program import run
from proving import DRAWN
from server import Server

# The test starts itself again where it may mount, and where its mounts end with it.
OWN_MOUNTS = ["unshare", "--map-root-user", "--mount"]
FULL = "No space left on device"


def room_for(size):
    return {"preexec_fn": limit(resource.RLIMIT_FSIZE, size)}


class CutShort(FaultCase):
    def test_a_proved_position_is_kept_once_there_is_room(self):
        for size in (0, 5, len("spearhit-proved 1"), 30):
            with self.subTest(size):
                shutil.rmtree(self.home / "proofs", ignore_errors=True)
                cramped = run(*PROVE, "--fen", DRAWN, env=self.env, **room_for(size))
                self.assertRegex(cramped.stderr, "not remembered: .*pool.proved: File too large")
                self.assertEqual(self.known([DRAWN]), ["unknown"])
                self.assertEqual(run(*PROVE, "--fen", DRAWN, env=self.env).stderr, "")
                self.assertEqual(self.known([DRAWN]), ["draw"])

    def test_a_search_that_cannot_be_saved_still_answers(self):
        cramped = run(*PROVE, "--time", 1.5, env=self.env, **room_for(100))
        self.assertRegex(cramped.stderr, "could not be saved: .*search: File too large")
        self.assertIn(" nodes in ", cramped.stdout)
        self.assertNotIn("is saved", cramped.stdout)

    def test_a_campaign_goes_on(self):
        for size in (7, 200, 1500):
            self.assertRegex(self.refusal(*CAMPAIGN, **room_for(size)),
                             "cannot write .*/proofs/.*: File too large")
        self.finish_campaign()

    def test_a_match_goes_on(self):
        games = self.home / "match.pdn"
        words = (*match_of(2), "--pdn", games, "--resume")
        run(*words)
        whole = games.read_text()
        for size in (9, 60, whole.index("[Event", 1) + 9, len(whole) - 20):
            games.unlink()
            self.assertIn("match.pdn: File too large", self.refusal(*words, **room_for(size)))
            run(*words)
            self.assertEqual(games.read_text(), whole)

    def test_the_store_names_the_cause(self):
        with Server(self.home, **room_for(100_000)) as server:
            last = server.frames("store commit", record("a", "x" * 200_000))[-1]
        self.assertIn("File too large", last["error"])


@unittest.skipUnless("OWN_MOUNTS" in os.environ, "this system lets no test mount a tmpfs")
class SmallDisk(Collecting, FaultCase):
    def setUp(self):
        super().setUp()
        self.disk = self.home / "disk"
        self.disk.mkdir()
        subprocess.run(["mount", "-t", "tmpfs", "-o", "size=1m", "tmpfs", self.disk], check=True)
        self.addCleanup(subprocess.run, ["umount", "--lazy", self.disk], check=True)

    def fill(self):
        with self.assertRaises(OSError), open(self.disk / "filler", "wb", buffering=0) as filler:
            while True:
                filler.write(bytes(4096))

    def test_tables_that_cannot_fit_are_refused_before_any_work(self):
        env = {"SPEARHIT_HOME": self.disk}
        run("endgame", "build", "--pieces", 3, env=env)
        before = contents(self.disk / "tables" / "pool")
        self.assertRegex(self.refusal("endgame", "build", "--pieces", 5, env=env),
                         r"need up to \d+ MB, and .*disk/tables/pool has 1 MB free")
        self.assertTrue(contents(self.disk / "tables" / "pool") == before)

    def test_files_stay_as_they_were(self):
        games = self.disk / "games.pdn"
        games.write_text(GAME)
        self.fill()
        for words in (("convert", games), (*PROVE, "--fen", DRAWN)):
            self.assertIn(f"games.pdn: {FULL}", self.refusal(*words, "--out", games))
            self.assertEqual(games.read_text(), GAME)
        self.assertEqual(sorted(contents(self.disk)), ["filler", "games.pdn"])

    def test_the_collection_keeps_what_it_had(self):
        self.env = {"SPEARHIT_HOME": self.disk}
        self.add(rounds(30))
        before = self.exported()
        self.assertIn("disk is full", self.refusal("games", "import", "-", stdin=rounds(9000)))
        self.assertEqual(self.exported(), before)
        self.assertEqual(self.add(rounds(40)), {"added": 10, "duplicates": 30})

    def test_the_store_keeps_what_it_had_and_recovers(self):
        with Server(self.disk) as server:
            server.ask("store commit", record("a", "kept"))
            self.fill()
            last = server.frames("store commit", record("b", "x"))[-1]
            self.assertIn("disk is full", last["error"])
        with Server(self.disk) as server:
            self.assertEqual(stored(server), {"a": "kept"})
            (self.disk / "filler").unlink()
            server.ask("store commit", record("b", "later"))
            self.assertEqual(stored(server), {"a": "kept", "b": "later"})


def may_mount():
    return shutil.which("unshare") and not subprocess.run(
        [*OWN_MOUNTS, "mount", "-t", "tmpfs", "tmpfs", "/tmp"], capture_output=True).returncode


if __name__ == "__main__":
    if "OWN_MOUNTS" not in os.environ and may_mount():
        os.execvpe("unshare", [*OWN_MOUNTS, sys.executable, *sys.argv],
                   {**os.environ, "OWN_MOUNTS": "1"})
    unittest.main()
