"""The user's data in SQLite."""
import json
import os
import resource
import shutil
import signal
import sqlite3
import stat
import subprocess
import sys
import tempfile
import time
import unittest
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from program import OTHERS_ACCESS, TESTS, UNDER_WINE
from server import Server

NAMES_ACCOUNTS = sys.platform == "linux" and not UNDER_WINE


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
            self.assertEqual([server.ask("store count", {"profile": "p", "kind": kind})[0]["count"]
                              for kind in ("game", "chart")], [2, 0])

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
            if UNDER_WINE:
                signal.signal(signal.SIGXFSZ, signal.SIG_IGN)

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

    def modes(self):
        """What other accounts may do with the database and its journal."""
        return {path.name: path.stat().st_mode & OTHERS_ACCESS
                for path in self.home.glob("user-data*")}

    def test_the_data_needs_the_token_and_nothing_else_does(self):
        with Server(self.home) as server:
            commit(server, change("a", "mine"))
            token = server.greeting["token"]
            for shown in "", "Bearer ", token, f"Bearer x{token[1:]}", f"Bearer {token}0":
                for verb, form in ("read", ""), ("commit", "profile=p&kind=game&id=a&expected=1"):
                    with server.send("POST", f"/api/store/{verb}", form,
                                     {"Authorization": shown}) as response:
                        self.assertEqual(response.status, 401)
                        self.assertNotIn(b"mine", response.read())
            self.assertEqual(texts(server), {"a": "mine"})
            self.assertEqual(len(server.ask("moves")[0]["moves"]), 7)
            with server.send("GET", "/") as response:
                self.assertNotIn(token.encode(), response.read())

    def token(self):
        with Server(self.home) as server:
            return server.greeting["token"]

    def status(self, server, token, **client):
        """Of a request for the data, from a program that `client` may give another account."""
        return int(subprocess.check_output(
            ["curl", "-s", "--noproxy", "*", "-o", os.devnull, "-w", "%{http_code}", "-d", "", "-H",
             f"Authorization: Bearer {token}", f"{server.greeting['url']}api/store/read"],
            **client))

    def test_an_earlier_token_works_only_where_the_system_names_the_account(self):
        earlier = self.token()
        with Server(self.home) as server:
            self.assertNotEqual(server.greeting["token"], earlier)
            self.assertEqual(self.status(server, earlier), 200 if NAMES_ACCOUNTS else 401)

    @unittest.skipUnless(os.geteuid() == 0, "needs a second account")
    def test_an_earlier_token_is_of_no_use_to_another_account(self):
        earlier = self.token()
        with Server(self.home) as server:
            self.assertEqual(self.status(server, earlier, user="nobody"), 401)
            self.assertEqual(self.status(server, server.greeting["token"], user="nobody"), 200)

    @unittest.skipUnless(NAMES_ACCOUNTS, "no token outlasts its run")
    def test_an_earlier_token_lasts_unless_others_could_have_read_its_file(self):
        first = self.token()
        (self.home / "token").chmod(0o644)
        second = self.token()
        with Server(self.home) as server:
            self.assertEqual([self.status(server, token) for token in (first, second)], [401, 200])
        self.assertEqual(stat.S_IMODE((self.home / "token").stat().st_mode), 0o600)

    def test_new_files_are_private_whatever_the_umask(self):
        with Server(self.home, umask=0) as server, ThreadPoolExecutor() as pool:
            commit(server, change("a", "x"))
            # A reader holds up the next commit, and so keeps its journal in view.
            with closing(sqlite3.connect(self.file)) as reader:
                reader.executescript("BEGIN; SELECT * FROM records")
                saving = pool.submit(commit, server, change("b", "y"))
                while len(self.modes()) < 2 and not saving.done():
                    time.sleep(0.01)
                modes = self.modes()
            self.assertTrue(saving.result())
        self.assertEqual(modes, {"user-data.sqlite": 0, "user-data.sqlite-journal": 0})

    def test_files_that_the_first_release_left_open_are_closed_at_the_start(self):
        shutil.copy(TESTS / "server/samples/user-data-1.sqlite", self.file)
        Path(f"{self.file}-journal").touch()
        for path in self.home.iterdir():
            path.chmod(0o644)
        with Server(self.home):
            self.assertEqual(list(self.modes().values()), [0, 0])

    def test_a_json_commit_takes_its_fields_in_any_order(self):
        changes = [{"text": name, "saved": 1, "id": name, "kind": "game", "profile": "p"}
                   for name in "ab"]
        with Server(self.home) as server:
            server.send("POST", "/api/store/commit", json.dumps({"change": changes}),
                        {"Content-Type": "application/json"}).read()
            self.assertEqual(texts(server), {"a": "a", "b": "b"})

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
