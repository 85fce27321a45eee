"""What Windows does its own way: paths, locks, processes, the console and Ctrl-C. Under Wine."""
import os
import pty
import select
import shutil
import signal
import subprocess
import time
import tty
import unittest
import urllib.request
from pathlib import Path

from alike import GAME, InFolder
from program import ask, ask_all, command, parse_lines, run

EXE = Path(os.environ["SPEARHIT_EXE"])
BAD_GAME = '\n[Event "Bad"]\n\n1. 11-20 *\n'


def on_drive(path):
    return "Z:" + str(path).replace("/", "\\")


class Paths(InFolder):
    def test_a_home_with_a_drive_backslashes_and_over_260_characters(self):
        home = self.folder.joinpath(*["длинное имя " * 5 + "é"] * 5)
        env = {"SPEARHIT_HOME": on_drive(home)}
        built = [ask("endgame", "build", "--pieces", 3, env=env)["built_classes"] for _ in range(2)]
        self.assertEqual(built, [16, 0])
        self.assertEqual(len(list(home.glob("tables/pool/*.table"))), 16)

    def test_a_collection_in_such_a_home(self):
        home = self.folder.joinpath(*["длинное имя " * 5 + "é"] * 5)
        env = {"SPEARHIT_HOME": on_drive(home)}
        added = [ask("games", "import", on_drive(self.games), env=env)["added"] for _ in range(2)]
        self.assertEqual(added, [1, 0])
        self.assertEqual(ask("games", "find", "--event", "ТУРНИР E", env=env)["plies"], 6)
        self.assertTrue((home / "games.sqlite").exists())

    def test_the_usual_home(self):
        run("endgame", "build", "--pieces", 2, env={"SPEARHIT_HOME": ""})
        users = Path(os.environ["WINEPREFIX"]) / "drive_c/users"
        self.assertTrue(list(users.glob("*/AppData/Local/spearhit/tables/pool/*.table")))

    def test_wildcards_and_the_null_device(self):
        shutil.copy(self.games, self.folder / "ещё.pdn")
        self.assertEqual(len(ask_all("convert", "*.pdn", cwd=self.folder)), 2)
        self.assertEqual(run("moves", "--out", "NUL", cwd=self.folder).stdout, "")
        self.assertEqual(len(list(self.folder.iterdir())), 2)

    def test_a_refused_game_is_not_lost_under_another_spelling(self):
        self.games.write_bytes((GAME + BAD_GAME).encode())
        run("convert", self.games, "--out", on_drive(self.games).upper(), status=1)
        run("convert", "-", "--out", self.games, stdin=GAME + BAD_GAME, status=1)
        self.assertEqual(self.games.read_bytes().decode(), GAME + BAD_GAME)
        other = self.folder / "другой.pdn"
        other.write_text("old")
        run("convert", self.games, "--out", other, status=1)
        self.assertEqual(other.read_text(), "old")
        self.assertEqual(len(ask("convert", self.folder / "другой.partial.pdn")["moves"]), 6)

    def test_a_failure_names_its_place_and_cause(self):
        for words, message in ((["gone.pdn"], "cannot open gone.pdn: File not found"),
                               (["."], r"cannot open \.: Is a directory"),
                               ([self.games, "--out", "нет/a"], "cannot write нет/a: Path not")):
            self.assertRegex(run("convert", *words, cwd=self.folder, status=1).stderr, message)

    def test_two_builds_at_once_do_the_work_once(self):
        rivals = [subprocess.Popen(command("endgame", "build", "--pieces", 4, "--json"), text=True,
                                   env={**os.environ, **self.home()}, stdout=subprocess.PIPE)
                  for _ in range(2)]
        built = [parse_lines(rival.communicate()[0])[0]["built_classes"] for rival in rivals]
        self.assertEqual(sorted(built), [0, 41])


class Drafts(InFolder):
    def start_to_replace_the_games(self):
        search = subprocess.Popen(command("analyze", "--time", 600, "--threads", 1, "--pieces", 0,
                                          "--out", self.games))
        self.addCleanup(search.kill)
        # The draft appears once the program is ready for Ctrl-C.
        while len(list(self.folder.iterdir())) < 2 and search.poll() is None:
            time.sleep(0.01)
        return search

    def test_ctrl_c_leaves_the_old_file(self):
        search = self.start_to_replace_the_games()
        search.send_signal(signal.SIGINT)
        self.assertEqual(search.wait(60), 130)
        self.assertEqual(list(self.folder.iterdir()), [self.games])
        self.assertEqual(self.games.read_bytes().decode(), GAME)

    def test_a_draft_is_left_to_its_owner_and_reused_once_that_is_killed(self):
        search = self.start_to_replace_the_games()
        run("moves", "--out", self.games)
        self.assertEqual(len(list(self.folder.iterdir())), 2)
        search.kill()
        search.wait()
        run("moves", "--out", self.games)
        self.assertEqual(list(self.folder.iterdir()), [self.games])
        self.assertIn("11-15", self.games.read_text())


class Matches(InFolder):
    def setUp(self):
        super().setUp()
        self.exe = '"' + on_drive(shutil.copy(EXE, self.folder / "движок.exe")) + '"'
        self.hub = f"{self.exe} hub --hash 1 --pieces 0"

    def match(self, *words, second=None, status=0):
        return run("match", "--engine", self.hub, "--engine", second or self.hub, "--json", *words,
                   status=status)

    def test_a_match_is_played_saved_and_resumed_after_a_cut(self):
        pdn = self.folder / "матч.pdn"
        words = ("--nodes", 500, "--seed", 1, "--parallel", 2, "--pdn", pdn)
        self.match("--games", 4, *words)
        pdn.write_bytes(pdn.read_bytes()[:-40])
        *games, score = parse_lines(self.match("--games", 6, "--resume", *words).stdout)
        self.assertEqual((len(games), score["pairs"]), (3, [0, 0, 3, 0, 0]))
        self.assertEqual([engine["forfeits"] for engine in score["engines"]], [0, 0])
        self.assertEqual(len(ask_all("convert", pdn)), 6)

    def test_an_engine_that_is_missing_or_ends_or_says_nothing(self):
        words = ("--games", 1, "--nodes", 100)
        refusal = self.match(*words, second="нет.exe", status=1)
        self.assertIn("cannot start 'нет.exe'", refusal.stderr)
        for fault, how in (("crashed", "--version"), ("stopped answering", "perft 30")):
            with self.subTest(fault):
                self.assertIn(fault, self.match(*words, second=f"{self.exe} {how}").stdout)


class StudyPage(InFolder):
    def test_a_double_click_opens_the_page_with_its_token(self):
        """Wine hands an address to xdg-open, and `start` gives a program a window of its own."""
        browser, heard = self.folder / "xdg-open", self.folder / "heard"
        browser.write_text(f'#!/bin/sh\necho "$1" >"{heard}.new" && mv "{heard}.new" "{heard}"\n')
        browser.chmod(0o755)
        exe = shutil.copy(EXE, self.folder / "clicked.exe")
        environment = {**os.environ, **self.home(), "PATH": f"{self.folder}:{os.environ['PATH']}"}
        self.enterContext(subprocess.Popen(
            ["xvfb-run", "--auto-servernum", "wine", "start", "/wait", "/unix", exe],
            stdin=subprocess.DEVNULL, env=environment))
        self.addCleanup(subprocess.run, ["wine", "taskkill", "/f", "/im", "clicked.exe"],
                        stdout=subprocess.DEVNULL)
        deadline = time.monotonic() + 120
        while not heard.exists() and time.monotonic() < deadline:
            time.sleep(0.05)
        url, token = heard.read_text().strip().split("?token=")
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        self.assertIn(b"app.js", direct.open(url).read())
        direct.addheaders = [("Authorization", f"Bearer {token}")]
        self.assertIn(b'"done":true', direct.open(f"{url}api/store/read", b"").read())

    def test_from_a_shell_the_bare_program_gives_its_help(self):
        self.assertIn("Usage: spearhit COMMAND", run().stdout)


class Streams(InFolder):
    def test_a_console_is_read_and_written_in_any_script(self):
        screen, device = pty.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, device)
        tty.setraw(device)
        os.write(screen, "set-param name=hash value=Турнир\rquit\r".encode())
        subprocess.run(command("hub"), stdin=device, stdout=device, stderr=device, check=True,
                       timeout=60)
        shown = b""
        while select.select([screen], [], [], 1)[0]:
            shown += os.read(screen, 4096)
        # The console breaks long lines.
        self.assertIn("not 'Турнир'", shown.decode().replace("\r\n", ""))

    def test_a_closed_pipe_ends_the_work_quietly(self):
        reader, writer = os.pipe()
        os.close(reader)
        done = subprocess.run(command("moves"), stdout=writer, stderr=subprocess.PIPE)
        os.close(writer)
        self.assertEqual((done.returncode, done.stderr), (0, b""))


if __name__ == "__main__":
    unittest.main()
