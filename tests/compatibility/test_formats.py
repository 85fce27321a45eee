"""Each stored format's sample still opens, and the same file from a later version is refused.

docs/formats.md lists them. The page's own tests open the export file, and tests/server the
database. Never remake a sample: a new version gets a new one.
"""
import os
import shutil
import unittest
from pathlib import Path

from program import TESTS, ask_all, run
from proving import DRAWN, WON, ProvingCase

SAMPLES = TESTS / "compatibility/samples"
NEWER = "newer Spearhit"


def make_later(path, now, later):
    contents = path.read_bytes()
    assert now in contents, f"{path} does not hold {now}"
    path.write_bytes(contents.replace(now, later, 1))


class Formats(ProvingCase):
    def copy(self, sample, name=None):
        path = self.home / (name or sample.name)
        path.parent.mkdir(parents=True, exist_ok=True)
        return Path((shutil.copytree if sample.is_dir() else shutil.copy)(sample, path))

    def lines(self, *words):
        return ask_all(*words, env=self.env)

    def assert_later_is_refused(self, path, now, later, *words):
        make_later(path, now, later)
        before = path.read_bytes()
        message = run(*words, env=self.env, status=1).stderr
        self.assertIn(NEWER, message)
        self.assertIn(path.name, message)
        self.assertEqual(path.read_bytes(), before)

    def test_tables(self):
        shared = Path(os.environ["SPEARHIT_HOME"]) / "tables/pool"
        (self.home / "tables").unlink()
        folder = self.copy(shared, "tables/pool")
        for sample in "tables-1", "tables-2":
            shutil.copytree(SAMPLES / sample, folder, dirs_exist_ok=True)
        self.assertEqual(self.ask("endgame", "verify", "--pieces", 2)["errors"], 0)
        words = "endgame", "probe", "--fen", "B:WK29:BK4"
        answer = self.ask(*words)
        self.assertEqual((answer["verdict"], answer["plies"]), ("loss", 2))
        self.assert_later_is_refused(folder / "0m1k-0m1k.table", b"TBL\2", b"TBL\3", *words)

    def test_proofs(self):
        for name, claim in ("won-1.txt", "black wins"), ("drawn-1.proof", "draw"):
            with self.subTest(name):
                path = self.copy(TESTS / "proof/samples" / name)
                self.assertEqual(self.ask("check-proof", path)["claim"], claim)
                self.assert_later_is_refused(path, b"proof 1", b"proof 2", "check-proof", path)

    def test_manifest(self):
        path = self.copy(SAMPLES / "manifest-1") / "manifest.txt"
        self.assertEqual(self.ask("check-proof", path)["claim"], "draw")
        self.assert_later_is_refused(path, b"manifest 1", b"manifest 2", "check-proof", path)

    def test_ledger(self):
        path = self.copy(TESTS / "proof/samples/ledger-1", "proofs/pool.ledger")
        words = "campaign", "survey", "--pieces", 4, "--fen", WON, "--plies", 1, "--nodes", 9000
        self.assertEqual({line["verdict"] for line in self.lines(*words)}, {"win"})
        self.assert_later_is_refused(path, b"ledger 1", b"ledger 2", *words)

    def test_proved_positions(self):
        self.assertEqual(self.glance(DRAWN), "unknown")
        path = self.copy(TESTS / "proof/samples/proved-1", "proofs/pool.proved")
        self.assertEqual(self.glance(DRAWN), "draw")
        self.assert_later_is_refused(path, b"proved 1", b"proved 2", "analyze", "--depth", 1)

    def test_campaign(self):
        (ledger,) = self.copy(SAMPLES / "campaign-1", "proofs/campaigns").glob("*/ledger")
        words = "campaign", "run", "--fen", DRAWN, "--pieces", 4, "--threads", 1
        answer = self.ask(*words)
        self.assertEqual((answer["verdict"], answer["jobs"]), ("draw", 0))
        self.assert_later_is_refused(ledger, b"ledger 1", b"ledger 2", *words)

    def test_charts(self):
        for sample in TESTS / "charts/samples/version-1.chart", SAMPLES / "chart-1.csv":
            with self.subTest(sample.name):
                path = self.copy(sample)
                self.assertEqual(
                    [(line["variation"], line["moves"][-1], line["verdict"])
                     for line in self.lines("book", "lines", "--book", path)],
                    [("V1", "19-15", "WW"), ("Better", "26-23", "Even"), ("Or", "18-15", ""),
                     ("V2", "8-11", "Even"), ("Order", "8-12", "WW")])
                self.assert_later_is_refused(path, b"chart 1", b"chart 2", "convert", path)

    def test_puzzles(self):
        path = self.copy(TESTS / "cooks/sample_puzzles.pdn")
        self.assertEqual([line["goal"] for line in self.lines("puzzles", path)], ["win", "save"])
        self.assert_later_is_refused(path, b'Format "1"', b'Format "2"', "puzzles", path)

    def test_audit(self):
        # A run goes on only from its own release and network, so the sample is given today's.
        path = self.home / "audit.tsv"
        words = "book", "audit", "Belly Move V1", "--nodes", 1, "--pieces", 4, "--save", path
        self.assertEqual(len(self.lines(*words)), 1)
        sample = (SAMPLES / "audit-1.tsv").read_text().splitlines(keepends=True)
        sample[1] = path.read_text().splitlines(keepends=True)[1]
        path.write_text("".join(sample))
        self.assertEqual(self.lines(*words), [])
        self.assert_later_is_refused(path, b"audit 1", b"audit 2", *words)

    def test_opening_book(self):
        path = self.copy(TESTS / "play/sample_openings.txt")
        words = "openings", "show", "--file", path
        self.assertEqual(self.ask(*words)["moves"][0], {"move": "11-16", "score": 31})
        self.assert_later_is_refused(path, b"openings 1", b"openings 2", *words)

    def test_compact_opening_book(self):
        path = self.copy(SAMPLES / "openings-1.compact")
        words = "openings", "show", "--moves", "11-15", "--file", path
        self.assertEqual(self.ask(*words)["moves"][0], {"move": "24-20", "score": 0})
        self.assert_later_is_refused(path, b"openings 1", b"openings 2", *words)

    def test_match(self):
        path = self.copy(TESTS / "match/sample.pdn")
        words = ("match", "--engine", "one", "--engine", "two", "--games", 2, "--plies", 0,
                 "--pdn", path, "--resume")
        self.assertEqual(self.ask(*words)["wins"], 2)
        self.assert_later_is_refused(path, b'Settings "1', b'Settings "2', *words)

    def test_network(self):
        def look(path):
            return run("hub", "--hash", 1, "--pieces", 0, "--network", path,
                       stdin=f"init\npos pos=B{'b' * 11}{'e' * 9}{'w' * 12}\nlevel depth=1\n"
                             "go analyze\ninit\n").stdout

        for name, score in ("network-1.net", "-0.91"), ("network-2.net", "-0.99"):
            path = self.copy(SAMPLES / name)
            self.assertNotIn("error", look(path))
            self.assertIn(f" score={score} ", look(path))
        make_later(path, b"NET\2", b"NET\3")
        self.assertRegex(look(path), f"error .*{path.name}.*{NEWER}")

    def test_homework_links(self):
        codes = (SAMPLES / "homework-1.txt").read_text().split()
        sent, back = (self.lines("page", "homework", "--code", code)[0] for code in codes)
        self.assertEqual([(task["kind"], task["rules"], task["moves"], task["title"])
                          for task in sent["homework"]["tasks"]],
                         [("win", "pool", ["21-17", "12-16", "19x12"], ""),
                          ("line", "pool", ["11-15", "22-18"], "Single Corner"),
                          ("ending", "russian", [], "José")])
        self.assertEqual(sent["homework"]["tasks"][2]["fen"], "W:WK1,K2,K3:BK30")
        self.assertEqual(back["results"],
                         {"id": 1950, "name": "Иван", "pupil": 7, "outcomes": [3, 1, 0]})

    def test_drill_log(self):
        cards = self.lines("drill", "cards", "--log", (SAMPLES / "drill-log-1.txt").read_text())
        self.assertEqual([(card["key"], card["phase"], card["due"]) for card in cards],
                         [("move pool B:W30:B4", "review", 1760173400),
                          ("term pool B:W30:B4 4-8", "learning", 1760000760)])


if __name__ == "__main__":
    unittest.main()
