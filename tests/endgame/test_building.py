"""endgame build, and the tables' folder: first use, damage, rivals and ranks."""
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from program import TESTS, ask, ask_all, command, parse_lines, run
from ranks import run_two_ranks

SPECIAL = "B:WK2,K22,K31:BK21"


class InHome(unittest.TestCase):
    def new_home(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        return Path(folder.name)

    def setUp(self):
        self.home = self.new_home()
        self.env = {"SPEARHIT_HOME": str(self.home)}
        self.folder = self.home / "tables" / "pool"

    def build(self, *words):
        return ask("endgame", "build", *words, env=self.env)

    def start(self, *words):
        return subprocess.Popen(command(*words, "--json"), text=True,
                                env={**os.environ, **self.env}, stdout=subprocess.PIPE,
                                stderr=subprocess.PIPE)

    def assert_files_equal_a_plain_build(self, pieces):
        other = self.new_home()
        ask("endgame", "build", "--pieces", pieces, "--threads", 1, env={"SPEARHIT_HOME": other})
        ours, plain = ({path.name: path.read_bytes() for path in home.glob("tables/pool/*")}
                       for home in (self.home, other))
        self.assertEqual(sorted(ours), sorted(plain))
        self.assertEqual([name for name in plain if ours[name] != plain[name]], [])


class Building(InHome):
    def test_a_build_goes_on_from_the_files_that_it_finds(self):
        self.assertEqual(self.build("--pieces", 3, "--threads", 3)["built_classes"], 16)
        # What a kill can leave: a class without its twin, a draft, and a working file.
        (self.folder / "2m0k-1m0k.table").unlink()
        (self.folder / "2m0k-1m0k.table.0.part").write_bytes(b"half")
        (self.folder / "1m0k-1m0k.24-0.part").write_bytes(b"half")
        again = self.build("--pieces", 3)
        self.assertEqual((again["positions"], again["built_classes"]), (199520, 2))
        self.assertEqual(self.build("--pieces", 3)["built_classes"], 0)
        self.assert_files_equal_a_plain_build(3)

    def test_one_class_takes_only_what_it_leads_to(self):
        self.build("--material", "1,1,0,1")
        self.assertEqual(sorted(path.stem for path in self.folder.glob("*.table")),
                         ["0m1k-0m1k", "0m1k-0m2k", "0m1k-1m0k", "0m1k-1m1k", "0m2k-0m1k",
                          "1m0k-0m1k", "1m1k-0m1k"])

    def test_lopsided_classes_can_be_left_out(self):
        self.build("--pieces", 4, "--lead", 1)
        names = {path.stem for path in self.folder.glob("*.table")}
        self.assertEqual((len(names), "2m0k-0m2k" in names, "0m3k-0m1k" in names),
                         (25, True, False))

    def test_a_limit_on_memory_changes_no_byte(self):
        refusal = run("endgame", "build", "--pieces", 4, "--memory", 1, env=self.env, status=1)
        self.assertEqual(list(self.folder.glob("*.table")), [])
        least = re.search(r"need --memory (\d+) at least", refusal.stderr)[1]
        self.build("--pieces", 4, "--memory", least)
        self.assert_files_equal_a_plain_build(4)

    def test_the_smallest_files_hold_the_same_values(self):
        for rules in "pool", "russian":
            run("endgame", "stats", "--rules", rules)
            shutil.copytree(Path(os.environ["SPEARHIT_HOME"]) / "tables" / rules,
                            self.home / "tables" / rules,
                            ignore=shutil.ignore_patterns("0m3k-0m1k*"))
            self.build("--material", "0,3,0,1", "--smallest", "--rules", rules)
            words = "endgame", "stats", "--rules", rules
            small, usual = (sum(line["distance_bytes"] for line in lines
                                if line["material"] == [0, 3, 0, 1])
                            for lines in (ask_all(*words, env=self.env), ask_all(*words)))
            self.assertLess(small, 0.6 * usual)
            words = "endgame", "probe", "--rules", rules, "--king-moves", 9, "--fen", "-"
            fens = "\n".join(f"W:WK2,K22,K31:BK{square}" for square in range(3, 22))
            self.assertEqual(ask_all(*words, stdin=fens, env=self.env), ask_all(*words, stdin=fens))

    def test_a_class_in_which_the_limit_on_king_moves_lengthens_wins(self):
        self.build("--material", "0,3,1,1", "--rules", "russian")
        longest = {tuple(line["material"]): line["longest_plies"]
                   for line in ask_all("endgame", "stats", "--rules", "russian", env=self.env)}
        self.assertEqual((longest[0, 3, 1, 1], longest[1, 1, 0, 3]), (43, 9))

    def test_two_builds_at_once_do_the_work_once(self):
        rivals = [self.start("endgame", "build", "--pieces", 3) for _ in range(2)]
        built = [parse_lines(rival.communicate()[0])[0]["built_classes"] for rival in rivals]
        self.assertEqual(sorted(built), [0, 16])

    def test_wrong_usage(self):
        for words in [(), ("--pieces", 9), ("--pieces", 1), ("--material", "1,1"),
                      ("--material", "0,3,0,2", "--pieces", 4)]:
            run("endgame", "build", *words, env=self.env, status=2)

    def test_two_ranks_write_the_same_files(self):
        # Open MPI leaks, and a sanitizer cannot follow its threads.
        self.env.update(ASAN_OPTIONS="detect_leaks=0", TSAN_OPTIONS="report_bugs=0")
        answer = run_two_ranks(*command("endgame", "build", "--pieces", 3, "--json"), env=self.env)
        self.assertEqual([line["built_classes"] for line in parse_lines(answer)], [16])
        self.assert_files_equal_a_plain_build(3)


class FirstUse(InHome):
    def test_two_processes_at_once(self):
        rivals = [self.start("endgame", "probe", "--fen", SPECIAL) for _ in range(2)]
        self.assertEqual([parse_lines(rival.communicate()[0])[0]["plies"] for rival in rivals],
                         [24, 24])
        self.assertEqual(self.build("--pieces", 4)["built_classes"], 0)

    def test_a_home_that_cannot_be_written(self):
        (self.home / "file").touch()
        env = {"SPEARHIT_HOME": self.home / "file" / "home"}
        done = run("endgame", "stats", "--json", env=env)
        self.assertRegex(done.stderr, "made again next time: .*file/home.*: Not a directory")
        lines = parse_lines(done.stdout)
        self.assertEqual((len(lines), lines[0]["wins"]), (41, 194))
        self.assertIn("file/home", run("endgame", "build", "--pieces", 3, env=env, status=1).stderr)


class OldFormat(InHome):
    def test_its_tables_are_not_used_and_a_build_converts_them(self):
        self.folder.mkdir(parents=True)
        for sample in (TESTS / "compatibility/samples/tables-1").iterdir():
            shutil.copy(sample, self.folder)
            shutil.copy(sample, self.folder / f"0m4k-0m1k{sample.suffix}")
        words = "endgame", "probe", "--json", "--fen", "B:WK5:BK3,K4,K8,K12"
        before = run(*words, env=self.env)
        self.assertIn("to convert them, run: spearhit endgame build --rules pool", before.stderr)
        self.assertEqual(parse_lines(before.stdout)[0]["verdict"], "unknown")
        self.assertEqual(self.build()["built_classes"], 2)
        after = run(*words, env=self.env)
        self.assertEqual((parse_lines(after.stdout)[0]["verdict"], after.stderr), ("win", ""))
        self.assertEqual({path.suffix for path in self.folder.iterdir()}, {".table", ""})


class Damage(InHome):
    def test_each_kind_is_named_and_mended(self):
        run("endgame", "stats")
        shutil.copytree(Path(os.environ["SPEARHIT_HOME"]) / "tables" / "pool", self.folder)
        self.build("--pieces", 2, "--rules", "russian")
        path = self.folder / "1m0k-1m0k.table"
        sound = path.read_bytes()
        block = int.from_bytes(sound[144:149], "little")
        faults = {
            "is damaged": sound[:block] + bytes([sound[block] ^ 1]) + sound[block + 1:],
            "is cut off": sound[:-1],
            "extra bytes": sound + b"\n",
            "not a Spearhit table": b"[Event]" * 100,
            "cannot read": sound[:8] + b"\x03" + sound[9:],
            "different table": (self.folder / "0m1k-0m1k.table").read_bytes(),
            "another rule set": (self.home / "tables" / "russian" / path.name).read_bytes()}
        for fault, contents in faults.items():
            with self.subTest(fault):
                path.write_bytes(contents)
                refusal = run("endgame", "probe", "--fen", "B:W32:B1", env=self.env, status=1)
                self.assertEqual(refusal.stdout, "")
                self.assertIn(str(path), refusal.stderr)
                self.assertIn(fault, refusal.stderr)
                checked = ask("endgame", "verify", "--pieces", 2, env=self.env, status=1)
                self.assertEqual((checked["errors"], checked["skipped_classes"]), (1, 1))
                self.assertEqual(self.build("--material", "1,0,1,0")["built_classes"], 1)
                self.assertEqual(path.read_bytes(), sound)


if __name__ == "__main__":
    unittest.main()
