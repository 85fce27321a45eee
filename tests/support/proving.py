"""For tests that prove things: a home of their own with the shared basic tables, and positions."""
import os
import tempfile
import unittest
from pathlib import Path

from program import ask, run

WON = "W:W19,21,23,25,27:B12,13,14,16,18,20"  # by Black
DRAWN = "W:W21,23,26:B9,10,12"
KINGS = "B:WK2,K29,K30,K32:BK15"  # lost
# Black's king can only go to and fro in the double corner.
CORNERED = "W:W6,9,10,14,K32:BK1"


def home_with_tables(home):
    """Lends the shared tables to the folder, and returns the environment that makes it the home."""
    run("endgame", "probe", "--fen", "B:W21:B1")
    (home / "tables").symlink_to(Path(os.environ["SPEARHIT_HOME"]).resolve() / "tables")
    return {"SPEARHIT_HOME": str(home)}


class ProvingCase(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.home = Path(folder.name)
        self.env = home_with_tables(self.home)

    def ask(self, *words, **options):
        return ask(*words, env=self.env, **options)

    def prove(self, fen, *words):
        return self.ask("prove", "--fen", fen, "--pieces", 4, "--nodes", 10**8, *words)

    def glance(self, fen, *words):
        """The verdict of a search too short to find one by itself."""
        answer = self.ask("analyze", "--fen", fen, "--depth", 1, "--hash", 1, "--pieces", 4, *words)
        return answer["verdict"]

    def check(self, text, status=0):
        return self.ask("check-proof", "-", stdin=text, status=status)
