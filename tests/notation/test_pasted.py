"""Each kind of typed file, after a word processor or an email has had it."""
import tempfile
import unittest
from pathlib import Path

from faults import match_of
from program import TESTS, ask, ask_all, run


def typeset(text):
    curled = text.replace(' "', " “").replace('"', "”")
    return (curled[0].upper() + curled[1:]).replace("-", "–").replace("...", "…")


def unbroken(text):
    return text.replace(" ", "\u00a0")


def quoted(text):
    return "".join(f"> {line}".rstrip() + "\r\n" for line in text.splitlines())


def quoted_twice(text):
    return quoted(quoted(text)) + "\n"


class Pasted(unittest.TestCase):
    def check(self, text, result_of, changes=(typeset, unbroken, quoted, quoted_twice)):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "file"
            path.write_bytes(text.encode())
            clean = result_of(path)
            self.assertTrue(clean)
            for change in changes:
                with self.subTest(change.__name__):
                    path.write_bytes(change(text).encode())
                    self.assertEqual(result_of(path), clean)

    def test_a_game(self):
        self.check('[Event "Club"]\n[FEN "W:W21-32:B1-12"]\n\n1... 22-18 (1... 23-19) 2. 11-15\n',
                   lambda path: ask("convert", path))

    def test_a_chart(self):
        self.check('spearhit-chart 1\n\nchart: Trap\n[FEN "B:W21-32:B1-11"]\n'
                   "V1 | 1. 11-16 23-18 2. 16-20 | WW\n> Better | 2. 10-14\nV2 | 1... 24-19\n",
                   lambda path: run("convert", path, "--to", "chart").stdout)

    def test_a_wrapped_row_is_named(self):
        for row in ("V1 | 1. 11-16 23-18\n2. 16-20 | WW", "V1 | 1. 11-16\n23-18 | WW"):
            self.assertRegex(run("convert", "-", stdin=row, status=1).stderr, ":2: .* wrapped row")

    def test_a_sheet(self):
        self.check("Variation,1,2,Verdict\nV1,9-13 22-18,10-15 26-22,WW\nV2,,6-9,Even\n",
                   lambda path: run("convert", path, "--to", "chart").stdout)

    def test_a_list_of_positions(self):
        self.check("B:W21-32:B1-12\nW:W18, 19:B10, 11\n",
                   lambda path: ask_all("moves", "--fen", "-", stdin=path.read_bytes()))

    def test_a_proof(self):
        self.check((TESTS / "proof" / "samples" / "won-1.txt").read_text(),
                   lambda path: ask("check-proof", path)["claim"])

    def test_an_opening_book(self):
        self.check((TESTS / "play" / "sample_openings.txt").read_text(),
                   lambda path: ask_all("openings", "show", "--file", path))

    def test_a_list_of_openings(self):
        def games_played(path):
            games = path.with_suffix(".pdn")
            games.unlink(missing_ok=True)
            run(*match_of(3), "--openings", path, "--seed", 0, "--pdn", games)
            return [game["moves"][:2] for game in ask_all("convert", games)]

        def with_names(_):
            return 'moves,name\n"B:W21-32:B1-12","11-15 22-18",Single\n9-14, 24-19,Double corner\n'
        self.check('11-15 22-18\n# the other corner\n "9-14 24-19"\n', games_played,
                   (typeset, unbroken, quoted, with_names))


if __name__ == "__main__":
    unittest.main()
