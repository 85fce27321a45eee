"""A build for another machine ($SPEARHIT) answers and writes as this machine's ($SPEARHIT_NATIVE).

Every path is outside ASCII, and outside any one code page.
"""
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

from program import PROGRAM, TESTS, ask, parse_lines, run

NATIVE = os.environ["SPEARHIT_NATIVE"]
SHOT = "11-16 23-18 16-20 24-19 8-11 19-15"
GAME = f'[Event "Турнир é 棋 🂡"]\n[GameType "23"]\n\n{SHOT} *\n'
MAY_DIFFER = {"seconds", "simd"}


class InFolder(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="шашки é 棋 🂡 ")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.games = self.folder / "партия ñ.pdn"
        self.games.write_bytes(GAME.encode())

    def home(self, name="дом ü"):
        return {"SPEARHIT_HOME": str(self.folder / name)}

    def output(self, program, *words, stdin=b""):
        """Each program has a home of its own."""
        home = self.home("здесь" if program == NATIVE else "там")
        return subprocess.run([program, *map(str, words)], input=stdin, env={**os.environ, **home},
                              stdout=subprocess.PIPE, check=True, timeout=600).stdout


class Alike(InFolder):
    def test_the_bench_count_with_each_kernel(self):
        expected = int((TESTS.parent / "bench/nodes.txt").read_text())
        for kernel in os.environ["SPEARHIT_KERNELS"].split():
            with self.subTest(kernel):
                answer = ask("bench", env={"SPEARHIT_SIMD": kernel})
                print(answer)
                self.assertEqual((answer["simd"], answer["nodes"]), (kernel, expected))

    def test_answers(self):
        search = ("--nodes", 5000, "--threads", 1, "--pieces", 0)
        for words in (("perft", 7, "--rules", "russian"),
                      ("analyze", "--moves", SHOT, "--lines", 2, *search),
                      ("review", self.games, *search),
                      ("choose", "--level", 4, "--seed", 7, *search),
                      ("explain", "10x19 18-14", "--moves", SHOT),
                      ("book", "lines")):
            with self.subTest(words[0]):
                ours, native = ([{name: line[name] for name in line.keys() - MAY_DIFFER} for line in
                                 parse_lines(self.output(program, *words, "--json").decode())]
                                for program in (PROGRAM, NATIVE))
                self.assertTrue(native)
                self.assertEqual(ours, native)

    def test_the_streams_change_no_byte(self):
        # In UTF-16 these letters hold the bytes of Ctrl-Z, a line feed and a carriage return.
        saved = GAME.replace("é", "К\u0a0d").encode("utf-16")
        ours = self.output(PROGRAM, "convert", "-", stdin=saved)
        self.assertIn("К\u0a0d 棋 🂡".encode(), ours)
        self.assertEqual(ours, self.output(NATIVE, "convert", "-", stdin=saved))

    def test_each_reads_the_tables_and_proofs_of_the_other(self):
        proof = self.folder / "довод.proof"
        for program in (PROGRAM, NATIVE):
            self.output(program, "endgame", "build", "--pieces", 4, "--threads", 2)
        ours, native = ({path.name: path.read_bytes() for path in home.glob("tables/pool/*")}
                        for home in (self.folder / "там", self.folder / "здесь"))
        self.assertGreater(len(native), 40)
        self.assertEqual(sorted(ours), sorted(native))
        self.assertEqual([name for name in native if ours[name] != native[name]], [])
        probe = ask("endgame", "probe", "--fen", "B:WK2,K22,K31:BK21", env=self.home("здесь"))
        self.assertEqual(probe["plies"], 24)
        for prover, checker in ((PROGRAM, NATIVE), (NATIVE, PROGRAM)):
            self.output(prover, "prove", "--fen", "B:W21,22:B1,2,K3,K4", "--pieces", 4, "--fresh",
                        "--threads", 1, "--out", proof)
            (checked,) = parse_lines(self.output(checker, "check-proof", proof, "--json").decode())
            self.assertEqual(checked["verdict"], "win")

    def test_each_searches_the_collection_that_the_other_imported(self):
        self.games.write_bytes(f'[Black "Ёлкин Núñez"]\n{GAME}\n{GAME}'.encode())
        for program in (PROGRAM, NATIVE):
            self.output(program, "games", "import", self.games)
        search = ("games", "find", "--player", "ЕЛКИН nunez", "--moves", SHOT, "--json")
        found = [subprocess.check_output([program, *search], env={**os.environ, **self.home(home)})
                 for program in (PROGRAM, NATIVE) for home in ("здесь", "там")]
        self.assertEqual(found, found[:1] * 4)
        self.assertEqual([(one["id"], one["ply"]) for one in parse_lines(found[0].decode())],
                         [(1, 6)])

    def test_files_are_named_written_and_replaced(self):
        expected = self.output(NATIVE, "convert", self.games)
        original, copy = self.games.read_bytes(), self.folder / (self.games.name + ".bak")
        run("convert", self.games.name, "--out", self.games, cwd=self.folder)
        self.assertEqual((self.games.read_bytes(), copy.read_bytes()), (expected, original))
        self.assertEqual(sorted(self.folder.iterdir()), [self.games, copy])
        self.assertIn("cannot open нет 棋.pdn", run("convert", "нет 棋.pdn", status=1).stderr)


if __name__ == "__main__":
    unittest.main()
