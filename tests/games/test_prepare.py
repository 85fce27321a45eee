"""`prepare`, on a few games whose habits and faults are known."""
import html
import re
import shutil
import signal
import subprocess
import tempfile
import unittest
from collections import Counter
from os import environ

from program import ask, ask_all, command, parse_lines, run

TRAP = "11-16 23-18 16-20 24-19"
SHOT = "19-15 10x19 18-14 9x18 22x8 4x11 27-24 20x27 31x8"
NAME = "Smith <b>&"
# Smith has Black in each. He falls for the shot twice, and once finds a safe move.
GAMES = [(f"{TRAP} 8-11 {SHOT}", "0-1"),
         (f"{TRAP} 8-11 {SHOT}", "0-1"),
         (f"{TRAP} 10-14 18-15 7-10 26-23", "1/2-1/2"),
         ("11-16 24-20 16-19 23x16 12x19 22-18 9-14 18x9 5x14", "1-0"),
         ("11-16 24-20 16-19 23x16 12x19 27-23 8-12 23x16 12x19", "*"),
         ("9-13 22-18 10-15 25-22", "*")]
QUICK = "--nodes", 8000, "--review-nodes", 2000, "--length", 4, "--width", 2, "--pieces", 0


def record(moves, result, black=NAME, white="Jones", number=0, tags=""):
    return (f'[Event "Club"]\n[Date "1950.01.{number + 1:02}"]\n[Black "{black}"]\n'
            f'[White "{white}"]\n[Result "{result}"]\n{tags}\n1. {moves} {result}\n\n')


def fen_after(moves):
    return ask("moves", "--moves", moves)["fen"] if moves else ask("moves")["fen"]


class Prepare(unittest.TestCase):
    def setUp(self):
        self.env = {"SPEARHIT_HOME": tempfile.mkdtemp()}
        self.addCleanup(shutil.rmtree, self.env["SPEARHIT_HOME"])
        self.add("".join(record(*game, number=n) for n, game in enumerate(GAMES)))

    def add(self, text):
        run("games", "import", "-", stdin=text, env=self.env)

    def prepare(self, *words, player="smith", **options):
        return run("prepare", "--player", player, *QUICK, *words, env=self.env, **options)

    def findings(self, kind, *words, player="smith"):
        lines = ask_all("prepare", "--player", player, *QUICK, *words, env=self.env)
        return [line for line in lines if line["kind"] == kind]

    def test_habits_agree_with_a_plain_count(self):
        played = Counter()
        for moves, _ in GAMES:
            plies = moves.split()
            played.update((" ".join(plies[:ply]), plies[ply]) for ply in range(0, len(plies), 2))
        expected = {(fen_after(lead), move, games) for (lead, move), games in played.items()
                    if games > 1 and len(ask("moves", "--fen", fen_after(lead))["moves"]) > 1}
        habits = self.findings("habit", "--side", "black", "--count", 0)
        self.assertEqual({(each["fen"], each["move"], each["games"]) for each in habits}, expected)
        self.assertEqual(habits[0]["note"], "11-16 in 5 of 6 games: won 1, drew 1, lost 2.")

    def test_a_repeated_mistake_comes_first_and_is_an_idea(self):
        weaknesses = self.findings("weakness", "--count", 0)
        idea, slip = (next(each for each in weaknesses if each["idea"] == wanted)
                      for wanted in (True, False))
        self.assertEqual([slip[key] for key in ("fen", "move", "games", "out_of", "ply")],
                         [fen_after(TRAP), "8-11", 2, 3, 4])
        self.assertNotEqual(slip["best"], "8-11")
        self.assertEqual((idea["title"], idea["games"], idea["out_of"]), ("Allowing a shot", 2, 6))

    def test_one_game_makes_no_habit_and_no_idea(self):
        self.add(record(*GAMES[0], black="Brown"))
        self.assertEqual(self.findings("habit", "--count", 0, player="brown"), [])
        weaknesses = self.findings("weakness", "--count", 0, player="brown")
        self.assertEqual({(each["idea"], each["games"]) for each in weaknesses}, {(False, 1)})

    def test_the_best_cook_leads_him_back_to_his_mistake(self):
        # The model alone never expects this move of so strong a player.
        cook = self.findings("cook", "--level", 9)[0]
        self.assertEqual((cook["after"], cook["move"], cook["games"]),
                         (TRAP.split()[:3], "24-19", 3))
        self.assertEqual(cook["fen"], fen_after(" ".join(cook["after"])))
        self.assertEqual(cook["turns"][0]["traps"][0]["move"], "8-11")
        self.assertTrue(0.3 < cook["catch"] < 2 / 3 and 0.3 < cook["reach"] < 5 / 6, cook)
        self.assertIn("already played in 2 games", cook["note"])
        self.assertRegex(cook["title"], r"^1\. 11-16 23-18 2\. 16-20 24-19 3\. ")
        lines = ask("convert", "-", stdin=cook["pdn"])["lines"]
        self.assertEqual(lines[0], cook["after"] + cook["moves"])
        self.assertIn(f"{TRAP} 8-11 19-15".split(), [line[:6] for line in lines])

    def test_every_cook_starts_from_his_games(self):
        for player, side, turn in ("smith", "black", "W"), ("jones", "white", "B"):
            cooks = self.findings("cook", "--side", side, player=player)
            self.assertTrue(cooks)
            for cook in cooks:
                found = ask_all("games", "find", "--player", player, "--fen", cook["fen"],
                                env=self.env)
                self.assertEqual((cook["fen"][0], cook["games"]), (turn, len(found)))
                self.assertIn((cook["after"] + cook["moves"])[0], ("11-16", "9-13"))

    def test_no_review_is_made_twice(self):
        first = self.prepare("--json", "--reviews", 4)
        self.assertIn("4 made now, 0 kept", first.stderr)
        again = self.prepare("--json", "--reviews", 4)
        self.assertIn("0 made now, 4 kept", again.stderr)
        self.assertEqual(again.stdout, first.stdout)
        self.assertIn("2 made now, 4 kept", self.prepare("--count", 0, player="jones").stderr)
        self.assertIn("0 made now", self.prepare("--count", 0, "--review-nodes", 100).stderr)
        self.assertIn("6 made now", self.prepare("--count", 0, "--review-nodes", 2001).stderr)

    def test_threads_review_alike(self):
        several = self.prepare("--json", "--count", 0, "--threads", 3, "--hash", 3).stdout
        self.setUp()
        self.assertEqual(self.prepare("--json", "--count", 0, "--hash", 1).stdout, several)

    def test_a_stream_gives_habits_first_and_ends_with_everything(self):
        reports = self.findings("report", "--stream")
        counts = [{part["name"]: len(part["findings"]) for part in report["sections"]}
                  for report in reports]
        self.assertTrue(counts[0]["habits"] and not counts[0]["positions"] + counts[0]["cooks"])
        early = next(report for report, count in zip(reports, counts) if count["cooks"])
        self.assertIn("the latest 3 reviewed", early["summary"])
        last = [each for part in reports[-1]["sections"] for each in part["findings"]]
        self.assertEqual(last, parse_lines(self.prepare("--json").stdout))

    def test_a_stop_keeps_what_was_found(self):
        words = "prepare", "--player", "smith", *QUICK, "--nodes", 10**12, "--json", "--stream"
        with subprocess.Popen(command(*words, "--reviews", 3), env={**environ, **self.env},
                              text=True, stdout=subprocess.PIPE,
                              stderr=subprocess.DEVNULL) as process:
            next(line for line in process.stdout if "the latest 3 reviewed" in line)
            process.send_signal(signal.SIGINT)
            self.assertIn("was stopped", html.unescape(process.communicate()[0].splitlines()[-1]))
        self.assertIn("3 made now, 3 kept", self.prepare("--count", 0).stderr)

    def test_the_sheet_has_every_finding_and_keeps_a_name_as_text(self):
        sheet = self.prepare("--to", "html").stdout
        self.assertIn("Against Smith &lt;b&gt;&amp; as Black", sheet)
        words = html.unescape(re.sub("<[^>]*>", "", sheet))
        for finding in parse_lines(self.prepare("--json").stdout):
            self.assertIn(finding["note"], words)

    def test_the_cooks_as_a_chart(self):
        chart = self.prepare("--to", "chart").stdout
        lines = ask("convert", "-", stdin=chart)["lines"]
        self.assertIn(f"{TRAP} 8-11".split(), [line[:5] for line in lines])

    def test_my_weaknesses_speak_to_me(self):
        words = " ".join(self.prepare("--me", "--count", 0).stdout.split())
        self.assertRegex(words, "^My weaknesses.*You play about.*Before you move, try each")

    def test_rules_and_side_are_those_of_most_games(self):
        self.add(record("c3-d4 d6-c5", "*", black="Jones", white=NAME, tags='[GameType "25"]\n'))
        self.assertIn("6 of the 7 games are as Black under pool", self.prepare("--count", 0).stderr)
        russian = self.prepare("--side", "white").stdout
        self.assertRegex(russian, r"(?s)From 1 game under Russian.*1\. c3-d4")

    def test_games_that_are_empty_set_up_or_over(self):
        self.add(record("", "*", black="Empty").replace("1. ", "")
                 + record("4-8", "*", black="Ending", tags='[FEN "B:W30:B4"]\n')
                 + record("14x23", "1-0", black="Won", tags='[FEN "B:W18:B14"]\n'))
        for player in "empty", "ending", "won":
            self.assertEqual(self.findings("habit", player=player), [])

    def test_a_game_that_ends_where_the_cook_starts_counts(self):
        self.add(record("11-15", "*", black="Brief"))
        self.assertEqual({cook["games"] for cook in self.findings("cook", player="brief")}, {1})

    def test_refusals_name_the_cause(self):
        self.assertIn("no such game of Smith", self.prepare("--side", "white", status=1).stderr)
        self.assertIn("nobody", self.prepare(player="nobody", status=1).stderr.lower())
        self.assertIn("--player", run("prepare", env=self.env, status=2).stderr)


if __name__ == "__main__":
    unittest.main()
