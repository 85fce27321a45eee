"""An import that is killed, stopped or short of room adds nothing, and loses nothing."""
import signal
import subprocess
import unittest
from resource import RLIMIT_FSIZE

from collecting import Collecting, game, rounds, saved
from faults import FaultCase, await_moment, limit
from program import run
from server import Server

# More than SQLite holds in memory, so that the file is changed well before the import ends.
BULKY = "".join(game("1. 11-15 {" + "long " * 20_000 + "}", Round=number) for number in range(600))


class Imports(Collecting, FaultCase):
    def setUp(self):
        super().setUp()
        self.add(rounds(40, Black="Ann"))
        self.before = self.state()
        self.database = self.home / "games.sqlite"
        self.journal = self.home / "games.sqlite-journal"
        self.file = self.home / "more.pdn"
        self.file.write_text(rounds(3000, Black="Bea"))

    def state(self, **options):
        return [self.exported(**options), self.games("explore", **options),
                self.games("players", **options)]

    def assert_recovers(self):
        self.assertEqual(self.state(), self.before)
        self.assertEqual(self.games("import", self.file)[0]["added"], 3000)
        self.assertEqual(self.games("explore")[0]["games"], 3040)

    def test_a_kill_at_any_moment_leaves_all_or_nothing(self):
        whole = self.database.read_bytes()
        for moment in [self.journal.exists, lambda: self.database.stat().st_size > len(whole)] * 3:
            self.database.write_bytes(whole)
            self.kill_at(self.start("games", "import", self.file), moment)
            if self.games("explore")[0]["games"] != 3040:
                self.assert_recovers()
            self.assertEqual(len(self.games("export")), 3040)

    def test_a_kill_or_a_stop_after_the_file_has_changed(self):
        size = self.database.stat().st_size
        for ending in signal.SIGKILL, signal.SIGINT:
            importing = self.start("games", "import", self.file, "-", stdin=subprocess.PIPE)
            importing.stdin.write(BULKY)
            importing.stdin.flush()
            await_moment(importing, lambda: self.database.stat().st_size > size)
            importing.send_signal(ending)
            _, said = importing.communicate()
            self.assertEqual("no game was added" in said, ending == signal.SIGINT)
            self.assertEqual(self.state(), self.before)
            self.assertEqual(self.database.stat().st_size, size)
        self.assert_recovers()

    def test_a_disk_that_fills(self):
        size = self.database.stat().st_size
        for room in 100, size, size + 100_000:
            said = self.refusal("games", "import", self.file, preexec_fn=limit(RLIMIT_FSIZE, room))
            self.assertRegex(said, "games.sqlite: .*File too large.*untouched")
            self.assertEqual(self.state(), self.before)
        self.assert_recovers()

    def test_a_saved_game_is_found_though_there_is_no_room_to_index_it(self):
        with Server(self.home) as server:
            server.ask("store commit", saved("a", game("1. 9-13", Black="Cy")))
        cramped = self.state(preexec_fn=limit(RLIMIT_FSIZE, 100))
        self.assertEqual(cramped[1][0]["games"], 41)
        self.assertEqual(self.state(), cramped)

    def test_others_read_during_an_import_and_write_after_it(self):
        first = self.start("games", "import", self.file, "-", stdin=subprocess.PIPE)
        await_moment(first, self.journal.exists)
        second = self.start("games", "import", self.file)
        self.assertEqual(self.state(), self.before)
        with Server(self.home) as server:
            server.ask("store commit", saved("a", game(), draft=True))
        self.assertIn("Added 3001 games", first.communicate(game())[0])
        self.assertIn("3000 were there already", second.communicate()[0])
        run("games", "show", 3041, env=self.env)


if __name__ == "__main__":
    unittest.main()
