"""SIGKILL at seeded moments. What is asserted holds whenever the kill lands."""
import fcntl
import http.client
import itertools
import json
import os
import shutil
import signal
import subprocess
import threading
import unittest

from faults import (CAMPAIGN, DRAWS, GAME, PROVE, QUICK_REVIEW, FaultCase, await_moment, contents,
                    record, stored)
from program import command, run
from ranks import LAUNCHER
from server import Server

KILLS = 4


def size_of_drafts(folder):
    try:
        return sum(path.stat().st_size for path in folder.glob("*.part"))
    except FileNotFoundError:
        return 0


class Kills(FaultCase):
    def repeat(self, attempt):
        """On a busy machine the work may end before the kill, and such a try does not count."""
        landed = filter(None, (attempt() for _ in range(50 * KILLS)))
        self.assertEqual(len(list(itertools.islice(landed, KILLS))), KILLS)

    def test_building_tables(self):
        words = ("endgame", "build", "--pieces", 3)
        env = {"SPEARHIT_HOME": str(self.home / "own")}
        folder = self.home / "own" / "tables" / "pool"
        run(*words, env=env)
        whole = contents(folder)

        def attempt():
            shutil.rmtree(folder)
            files = self.chance.randrange(2, len(whole) - 4)
            killed = self.kill_at(self.start(*words, env=env),
                                  lambda: len(list(folder.glob("*"))) >= files)
            left = {name: data for name, data in contents(folder).items() if ".part" not in name}
            self.assertEqual([name for name in left if left[name] != whole[name]], [])
            run(*words, env=env)
            self.assertTrue(contents(folder) == whole)
            return killed
        self.repeat(attempt)

    def test_writing_a_review_over_its_games(self):
        games = self.home / "games.pdn"
        games.write_text(GAME * 20)
        words = ("review", games, *QUICK_REVIEW, "--out", games)
        run(*words, env=self.env)
        reviewed = games.read_text()

        def attempt():
            games.write_text(GAME * 20)
            written = size_of_drafts(self.home)
            wanted = self.chance.randrange(1, len(reviewed))
            killed = self.kill_at(self.start(*words),
                                  lambda: written != size_of_drafts(self.home) >= wanted)
            self.assertIn(games.read_text(), (GAME * 20, reviewed) if killed else (reviewed,))
            return killed
        self.repeat(attempt)
        run("convert", games, "--out", games)
        self.assertEqual(list(self.home.glob("*.part")), [])

    def save_until_killed(self, batch_size, first):
        """Returns the number of the batch that got no answer."""
        with Server(self.home) as server:
            killer = threading.Timer(self.chance.random() / 50, server.process.kill)
            for batch in itertools.count(first):
                fields = sum((record(f"{batch} {i}", GAME) for i in range(batch_size)), [])
                try:
                    frames = server.frames("store commit", fields)
                except (OSError, http.client.HTTPException):
                    break
                if not frames:
                    break
                self.assertEqual(frames[0], {"line": {"committed": True}})
                if batch == first:
                    killer.start()
            self.assertEqual(server.process.wait(), -signal.SIGKILL)
        return batch

    def check_saving(self, batch_size):
        kept = 0
        for _ in range(KILLS):
            unanswered = self.save_until_killed(batch_size, kept)
            with Server(self.home) as server:
                found = stored(server)
            kept = len(found) // batch_size
            self.assertIn(kept, (unanswered, unanswered + 1))
            self.assertTrue(found == {f"{batch} {i}": GAME
                                      for batch in range(kept) for i in range(batch_size)})

    def test_saving_reviews_one_by_one(self):
        self.check_saving(1)

    def test_an_import_is_all_or_nothing(self):
        self.check_saving(200)

    def test_proving(self):
        self.assertEqual(set(self.known(DRAWS)), {"unknown"})
        out = self.home / "last.proof"
        for _ in range(KILLS):
            shutil.rmtree(self.home / "proofs", ignore_errors=True)
            prover = self.start(*PROVE, "--fen", "-", "--out", out, "--json", stdin=subprocess.PIPE)
            print(*DRAWS, sep="\n", file=prover.stdin, flush=True)
            told = [json.loads(prover.stdout.readline())["verdict"]
                    for _ in range(self.chance.randrange(1, len(DRAWS)))]
            self.assertTrue(self.kill_at(prover, lambda: True))
            self.assertEqual({*told, *self.known(DRAWS[:len(told)])}, {"draw"})
            self.assertIn(self.ask("check-proof", out)["fen"], DRAWS[len(told) - 1:])

    def test_a_campaign(self):
        def attempt():
            before = self.ledger_jobs()
            wanted = before + self.chance.randrange(1, 4)
            killed = self.kill_at(self.start(*CAMPAIGN), lambda: self.ledger_jobs() >= wanted)
            self.assertGreaterEqual(self.ledger_jobs(), before)
            if not killed:
                shutil.rmtree(self.home / "proofs")
            return killed
        self.repeat(attempt)
        done = self.ledger_jobs()
        answer = self.finish_campaign()
        self.assertEqual(answer["total_jobs"] - answer["jobs"], done)

    @unittest.skipUnless(shutil.which("mpirun"), "Open MPI is not installed")
    def test_one_rank_of_a_campaign(self):
        endless = ("campaign", "run", "--pieces", 4, "--job-nodes", 2000)
        tell_id = ["sh", "-c", 'echo $$ > "$0-$OMPI_COMM_WORLD_RANK"; exec "$@"',
                   self.home / "rank"]
        for rank in (1, 0):
            wanted = self.ledger_jobs() + self.chance.randrange(2, 6)
            with subprocess.Popen([*LAUNCHER, *tell_id, *command(*endless)], text=True,
                                  env={**os.environ, **self.env}, stdin=subprocess.DEVNULL,
                                  stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as launcher:
                await_moment(launcher, lambda: self.ledger_jobs() >= wanted)
                if launcher.poll() is None:
                    os.kill(int((self.home / f"rank-{rank}").read_text()), signal.SIGKILL)
                said = launcher.communicate()[0]
            if "built without Open MPI" in said:
                self.skipTest("built without Open MPI")
            self.assertNotEqual(launcher.returncode, 0)
            self.assertRegex(said, rf"(?s)rank {rank} .*signal\s+9")
            with next(self.home.glob("proofs/campaigns/*/lock")).open() as lock:
                fcntl.flock(lock, fcntl.LOCK_EX)  # waits until the last rank has gone
            done = self.ledger_jobs()
            self.assertGreaterEqual(done, wanted)
            answer = self.ask(*endless, "--nodes", 1)
            self.assertEqual(answer["total_jobs"] - answer["jobs"], done)


if __name__ == "__main__":
    unittest.main()
