"""For tests that break things: a home of their own, kills, and limits on what a process may use."""
import os
import random
import resource
import shlex
import signal
import subprocess
import time

from program import ask_all, command, run
from proving import WON, ProvingCase

GAME = '[Event "Club"]\n1. 11-16 23-18 2. 16-20 24-19 3. 8-11 19-15 4. 10x19 18-14 *\n\n'
# Draws that take a few thousand nodes to prove, and that no short search sees.
DRAWS = ["B:W17,23,26:B9,10,12", "B:W18,21,26:B9,10,12", "B:W19,21,26:B9,10,12",
         "B:W21,22,23:B9,10,12", "W:W22,23,24:B10,11,12"]
QUICK_REVIEW = ("--to", "pdn", "--depth", 3, "--pieces", 0, "--hash", 1)
PROVE = ("prove", "--pieces", 4, "--nodes", 10**8)
CAMPAIGN = ("campaign", "run", "--fen", WON, "--pieces", 4, "--job-nodes", 100, "--threads", 2)


def match_of(games):
    engine = shlex.join(command("hub", "--pieces", 0, "--hash", 1))
    return ("match", "--engine", engine, "--engine", engine, "--nodes", 10, "--games", games,
            "--parallel", 1)


def limit(kind, most):
    """For `preexec_fn`."""
    return lambda: resource.setrlimit(kind, (most, most))


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def record(name, text):
    return [("profile", "p"), ("kind", "review"), ("id", name), ("saved", 1), ("text", text)]


def stored(server):
    return {row["id"]: row["text"] for row in server.ask("store read")}


def await_moment(process, reached):
    while process.poll() is None and not reached():
        time.sleep(0.001)


class FaultCase(ProvingCase):
    def setUp(self):
        super().setUp()
        self.chance = random.Random(9)

    def start(self, *words, env=None, **options):
        process = subprocess.Popen(
            command(*words), env={**os.environ, **(env or self.env)}, text=True,
            **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options})
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def kill_at(self, process, reached):
        """Kills it a little after `reached` holds. False if it had finished by then."""
        await_moment(process, reached)
        time.sleep(self.chance.random() / 500)
        process.kill()
        self.assertIn(process.wait(), (0, -signal.SIGKILL))
        return process.returncode != 0

    def refusal(self, *words, **options):
        return run(*words, **{"env": self.env, "status": 1, **options}).stderr

    def known(self, fens):
        """The verdicts of searches too short to find one by themselves."""
        return [answer["verdict"] for answer in ask_all(
            "analyze", "--fen", "-", "--depth", 1, "--hash", 1, "--pieces", 4,
            stdin="\n".join(fens), env=self.env)]

    def finish_campaign(self):
        out = self.home / "whole.proof"
        answer = self.ask(*CAMPAIGN, "--out", out)
        self.assertEqual(self.ask("check-proof", out)["verdict"], "loss")
        return answer

    def ledger_jobs(self):
        """How many finished jobs the campaign's ledger holds, in whole lines."""
        return sum(line.split()[2] in ("open", "held", "won")
                   for path in self.home.glob("proofs/campaigns/*/ledger")
                   for line in path.read_text().split("\n")[1:-1] if len(line.split()) == 8)
