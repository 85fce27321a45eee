"""Two copies at once, in one home or on one file. Tables and campaigns have their own tests."""
import subprocess
import unittest
from concurrent.futures import ThreadPoolExecutor

from faults import DRAWS, GAME, PROVE, FaultCase, await_moment, match_of, record, stored
from program import run
from server import Server


class TwoCopies(FaultCase):
    def test_every_prover_s_result_is_kept(self):
        self.assertEqual(set(self.known(DRAWS)), {"unknown"})
        out = self.home / "any.txt"
        for prover in [self.start(*PROVE, "--fen", fen, "--out", out) for fen in DRAWS]:
            self.assertEqual((prover.communicate()[1], prover.returncode), ("", 0))
        self.assertEqual(set(self.known(DRAWS)), {"draw"})
        self.assertIn(self.ask("check-proof", out)["fen"], DRAWS)

    def test_a_draft_in_use_is_left_alone(self):
        out = self.home / "out.pdn"
        slow = self.start("convert", "-", "--out", out, stdin=subprocess.PIPE)
        await_moment(slow, lambda: list(self.home.glob("*.part")))
        run("convert", "-", "--out", out, stdin=GAME)
        self.assertIn("Club", out.read_text())
        self.assertEqual(slow.communicate('[GameType "23"] 1. 9-14 *')[1], "")
        self.assertEqual(out.read_text().split("\n\n")[1], "1. 9-14 *")

    def test_two_servers_save_into_one_new_store(self):
        with Server(self.home) as one, Server(self.home) as two, ThreadPoolExecutor(2) as pool:
            list(pool.map(lambda n: (one, two)[n % 2].ask("store commit", record(n, n)), range(10)))
            for server in (one, two):
                self.assertEqual(stored(server), {str(n): str(n) for n in range(10)})

    def test_a_second_match_may_not_join_the_first_s_file(self):
        games = self.home / "match.pdn"
        first = self.start(*match_of(10_000), "--pdn", games, "--quiet")
        await_moment(first, lambda: games.exists() and games.stat().st_size)
        self.assertIn("match.pdn is in use",
                      self.refusal(*match_of(10_000), "--pdn", games, "--resume"))


if __name__ == "__main__":
    unittest.main()
