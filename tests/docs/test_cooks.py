"""The cooks that the manual prints are safe, and their traps lose. Finding them takes too long."""
import re
import unittest

from markdown import ROOT
from program import ask

COOK = re.compile(r"^After `([^`]+)`, for .*\n\n((?:    .*\n)+)\n"
                  r"    (\d+)(\.\.\.|\.) ([\dx-]+)\?((?:.+\n)+)", re.M)
NUMBERED_MOVE = re.compile(r"\d+\.(?:\.\.)? \*?\d+[-x]")
LOSING = -75


def moves_in(text):
    return re.findall(r"\d+[-x]\d+", text[NUMBERED_MOVE.search(text).start():])


def score_after(moves):
    return ask("analyze", "--moves", " ".join(moves), "--nodes", 300_000, "--pieces", 0)["score"]


class Cooks(unittest.TestCase):
    def test_each_printed_cook_holds(self):
        page = (ROOT / "docs/cooks.md").read_text()
        cooks = COOK.findall(page)
        self.assertEqual(len(cooks), page.count("\nAfter `"))
        self.assertTrue(cooks)
        for opening, line, number, dots, slip, punishment in cooks:
            with self.subTest(opening):
                moves = opening.split() + moves_in(line)
                for ply in range(len(opening.split()) + 1, len(moves) + 1, 2):
                    self.assertGreater(-score_after(moves[:ply]), LOSING, moves[:ply])
                caught = moves[:2 * int(number) - 2 + (dots == "...")] + [slip]
                self.assertLess(-score_after(caught), LOSING)
                punished = caught + moves_in(punishment)
                sign = 1 if (len(punished) - len(caught)) % 2 else -1
                self.assertLess(sign * score_after(punished), LOSING)


if __name__ == "__main__":
    unittest.main()
