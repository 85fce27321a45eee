"""Every example in the README, the manual and the help works.

markdown.py says what counts as one, and allowances.py how they are cut down and which are left out.
To try some pages alone: `test_examples.py -k endings`.
"""
import shutil
import tempfile
import unittest
from pathlib import Path

from allowances import reason_not_run
from markdown import PAGES, examples_in
from program import listed_commands, run
from reader import Reader


class Examples(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.scratch = Path(scratch.name)
        cls.home = cls.scratch / "home"
        run("endgame", "build", "--pieces", 4, env={"SPEARHIT_HOME": cls.home})

    def setUp(self):
        self.reader = Reader(self.scratch / self.id(), self.home)
        self.addCleanup(self.reader.leave)

    def follow(self, example):
        if not example.is_command:
            self.reader.read(example.text)
        elif example.text.startswith("mpirun") and not shutil.which("mpirun"):
            self.skipTest("Open MPI is not installed")
        elif reason := reason_not_run(example.text):
            print(f"not run, as {reason}: {example.text}")
        else:
            self.reader.type(example.text, example.shown)

    def follow_page(self, page):
        for example in examples_in(page.read_text()):
            with self.subTest(f"{page.name}:{example.line}"):
                self.follow(example)

    def test_help(self):
        self.reader.type("spearhit games import club.pdn")
        self.reader.type("spearhit games join Annie --to Ann")
        # Backwards, so that `prove` has written what `check-proof` reads.
        for name in reversed(listed_commands()):
            with self.subTest(name):
                self.reader.type(run("help", *name.split()).stdout.split("Example:")[1].strip())

    def test_the_harness_finds_faults(self):
        for page, fault in [("\n\n    spearhit moves --colour red\n", "exited 2"),
                            ("```\nspearhit moves\nspearhit convert no.pdn | cat\n```", "exited 1"),
                            ("Try `spearhit\nmove`.", "exited 2"),
                            ("\n\n    $ spearhit --version\n    spearhat …\n", "the page shows"),
                            ("\n\n    spearhat moves --json\n", "knows this"),
                            ("```\nV1 | 1. 11-19\n```", "no such rows"),
                            ("```\nspearhit-chart 1\nV1 | 1. 11-19\n```", "exited 1")]:
            with self.subTest(page), self.assertRaisesRegex(AssertionError, fault):
                for example in examples_in(page):
                    self.follow(example)


for each in PAGES:
    setattr(Examples, f"test_page_{each.stem}", lambda self, page=each: self.follow_page(page))

if __name__ == "__main__":
    unittest.main()
