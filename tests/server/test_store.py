"""The user's data in SQLite."""
import resource
import shutil
import sqlite3
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from program import TESTS
from server import Server


def change(name, text, saved=1, expected=0):
    fields = [("profile", "p"), ("kind", "game"), ("id", name), ("expected", expected)]
    return fields + ([] if text is None else [("saved", saved), ("text", text)])


def commit(server, *changes):
    return server.ask("store commit", sum(changes, []))[0]["committed"]


def texts(server, **key):
    return {row["id"]: row["text"] for row in server.ask("store read", key)}


class Store(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.home = Path(scratch.name)
        self.file = self.home / "user-data.sqlite"

    def test_what_was_saved_survives_a_kill_as_text(self):
        odd = "'); DROP TABLE records; -- \"é&=%\r\n\U0001F451"
        with Server(self.home) as server:
            self.assertTrue(commit(server, change(odd, odd), change("empty", "")))
            server.process.kill()
            server.process.wait()
        with Server(self.home) as server:
            self.assertEqual(texts(server), {odd: odd, "empty": ""})
            self.assertEqual(texts(server, profile="p", kind="game", id=odd), {odd: odd})
            self.assertEqual(texts(server, profile="p", kind="chart"), {})
            self.assertEqual(texts(server, profile="q"), {})

    def test_a_stale_change_undoes_its_whole_batch(self):
        with Server(self.home) as server:
            commit(server, change("a", "first"))
            self.assertFalse(commit(server, change("b", "new"), change("a", "blind", 2)))
            self.assertEqual(texts(server), {"a": "first"})
            self.assertTrue(commit(server, change("b", "new"), change("a", None, expected=1)))
            self.assertEqual(texts(server), {"b": "new"})

    def test_of_racing_saves_through_two_servers_exactly_one_wins(self):
        with Server(self.home) as one, Server(self.home) as two, ThreadPoolExecutor(8) as pool:
            won = list(pool.map(lambda n: commit((one, two)[n % 2], change("a", n)), range(8)))
            self.assertEqual(won.count(True), 1)
            self.assertEqual(texts(one), {"a": str(won.index(True))})

    def test_a_malformed_change_is_refused(self):
        with Server(self.home) as server:
            for fields in ([("text", "x")], [("profile", "p")], change("a", "x", saved="soon")):
                self.assertEqual(server.frames("store commit", fields)[-1]["kind"], "usage")
            self.assertIn("NUL", server.frames("store commit", change("a", "x\0y"))[-1]["error"])
            self.assertEqual(texts(server), {})

    def test_what_could_not_be_exported_as_it_is_is_refused(self):
        with Server(self.home) as server:
            for bad, cause in ((change(b"\xff", "x"), "change 2 is not UTF-8"),
                               (change("b", b"\xed\xa0\x80"), "change 2 is not UTF-8"),
                               (change("b", "x", saved=2 ** 50 + 1), "time of change 2")):
                last = server.frames("store commit", change("a", "x") + bad)[-1]
                self.assertIn(cause, last["error"])
            self.assertTrue(commit(server, change("a", "x", saved=2 ** 50)))

    def test_a_full_disk_loses_nothing(self):
        def fill_disk():
            resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

        with Server(self.home, preexec_fn=fill_disk) as server:
            commit(server, change("a", "kept"))
            last = server.frames("store commit", change("a", "x" * 200_000, 2, expected=1))[-1]
            self.assertIn("untouched", last["error"])
            self.assertEqual(texts(server), {"a": "kept"})
            self.assertTrue(commit(server, change("b", "small")))

    def test_the_first_schema_still_opens(self):
        shutil.copy(TESTS / "server/samples/user-data-1.sqlite", self.file)
        with Server(self.home) as server:
            self.assertEqual(texts(server, profile=""), {"first": "Pupil"})
            self.assertEqual(texts(server, profile="first"), {"opening": "1. 11-15 22-18 *"})

    def expect_refusal(self, cause):
        before = self.file.read_bytes()
        with Server(self.home) as server:
            self.assertIn(cause, server.frames("store commit", change("a", "x"))[-1]["error"])
        self.assertEqual(self.file.read_bytes(), before)

    def test_a_file_that_we_cannot_use_is_left_alone(self):
        shutil.copy(TESTS / "server/samples/user-data-1.sqlite", self.file)
        for sql, cause in (("PRAGMA user_version = 99", "newer Spearhit"),
                           ("PRAGMA application_id = 7", "not Spearhit's")):
            with closing(sqlite3.connect(self.file)) as database:
                database.execute(sql)
            self.expect_refusal(cause)
        self.file.write_text("a letter to a friend\n" * 100)
        self.expect_refusal("not a database")


if __name__ == "__main__":
    unittest.main()
