"""The verb `problem`. .ci/checks/problems.py holds it to the tables on many positions."""
import unittest

from program import ask, ask_all, parse_lines, run

QUICK = ("--nodes", 100000, "--hash", 1, "--threads", 1)
SPRUNG = "11-16 23-18 16-20 24-19 8-11"
SQUEEZE = "W:W18,21:B9"  # only 21-17 wins, and the man on 18 is not needed
RACE = "B:W14,26:B5,27"
TWO_KEYS = "W:W27,30:B20"
DRAWN = "W:WK1:BK31"


def check(fen, *words):
    return ask("problem", "--fen", fen, *words, *QUICK)


def found(findings):
    return [(finding["index"], finding["kind"], finding["moves"]) for finding in findings]


class InTheTables(unittest.TestCase):
    def test_a_sound_problem_with_an_idle_piece(self):
        answer = check(SQUEEZE)
        self.assertEqual([answer[key] for key in ("verdict", "keys", "sound", "exact", "flaws")],
                         ["win", ["21-17"], True, True, []])
        self.assertEqual((answer["remarks"][-1]["kind"], answer["remarks"][-1]["squares"]),
                         ("idle", [18]))

    def test_a_second_key_is_a_flaw_and_is_kept_in_the_puzzle(self):
        answer = check(TWO_KEYS, "--line", "30-26")
        self.assertEqual((answer["keys"], answer["sound"]), (["30-25", "30-26"], False))
        self.assertEqual(found(answer["flaws"]), [(0, "dual", ["30-25"])])
        self.assertIn("30-26 (1... 30-25)", answer["pdn"])

    def test_no_win_is_an_answer_and_a_draw_may_be_the_goal(self):
        answer = check(DRAWN)
        self.assertEqual((answer["verdict"], answer["keys"], found(answer["flaws"]), answer["pdn"]),
                         ("draw", [], [(0, "no-solution", [])], None))
        self.assertIn("1-5", check(DRAWN, "--goal", "draw")["keys"])
        self.assertIn("already over", check("B:W21:B")["flaws"][0]["text"])

    def test_a_variation_is_checked_and_a_try_is_not(self):
        text = f'[FEN "{RACE}"] 27-31 (5-9? 14x5) 26-22 (26-23 31-20) 31x7 *'
        (flaw,) = ask("problem", "-", *QUICK, stdin=text)["flaws"]
        self.assertEqual(found([flaw]), [(2, "spoils", ["31-24"])])
        self.assertIn("In the variation 1... 26-23: 2. 31-20 throws the win away", flaw["text"])

    def test_a_longer_defence_is_a_remark_and_a_last_landing_square_is_nothing(self):
        answer = check(RACE, "--line", "27-31 26-22 31x7")
        self.assertEqual((answer["sound"], found(answer["remarks"])[0]),
                         (True, (1, "stronger-defence", ["26-23"])))


class ByOpinion(unittest.TestCase):
    def shot(self, line):
        return ask("problem", "--moves", SPRUNG, "--line", line, *QUICK, "--pieces", 0)

    def test_another_order_of_moves_is_a_second_way(self):
        answer = self.shot("19-15 10x19 18-14 9x18 22x8 4x11 27-24 20x27 31x8")
        self.assertEqual((answer["verdict"], answer["keys"], answer["exact"]),
                         ("unknown", ["19-15"], False))
        self.assertEqual(found(answer["flaws"]), [(2, "dual", ["27-24"])])

    def test_a_move_that_throws_the_win_away_comes_first_with_the_defence_missed(self):
        answer = self.shot("19-15 10x19 18-14 9x18 22x8 4x11 21-17 5-9 27-24")
        self.assertEqual(found(answer["flaws"])[0], (6, "spoils", ["27-24"]))
        self.assertEqual(found(answer["flaws"])[1][:2], (7, "missed-defence"))
        self.assertIsNone(answer["pdn"])


class Files(unittest.TestCase):
    def test_no_position_is_dropped_in_silence(self):
        lines = f"{SQUEEZE}\nW:W99:B1\n{SQUEEZE}\n{DRAWN}\n"
        answers = ask_all("problem", "--fen", "-", *QUICK, stdin=lines, status=1)
        self.assertEqual([answer.get("sound") for answer in answers], [True, None, True, False])
        done = run("problem", "-", *QUICK, "--json", stdin=f"1. 11-15 *\n{lines}", status=1)
        self.assertEqual(len(parse_lines(done.stdout)), 3)
        self.assertRegex(done.stderr, "(?s)problem 1: .*needs a FEN.*:3: .*no square 99")

    def test_a_sheet_has_its_title_and_composers_and_names_what_it_leaves_out(self):
        text = (f'[Event "Tuesday <class>"][Author "A & B"][FEN "{SQUEEZE}"] *\n'
                f'[FEN "{DRAWN}"] *\n[Composer "C"][FEN "{TWO_KEYS}"] *\n')
        done = run("problem", "-", *QUICK, "--to", "html", stdin=text, status=1)
        self.assertRegex(done.stdout, "(?s)<h1>Tuesday &lt;class&gt;</h1>.*by A &amp; B<.*by C<")
        self.assertEqual(done.stdout.count("<figure>"), 2)
        self.assertRegex(done.stderr, "(?s)problem 2: the problem is left out.*3: .*is unsound")

    def test_a_typed_heading_gives_the_task_the_title_and_the_composer(self):
        text = ("Tuesday class\n\nProblem 1. By Clyde Black\n"
                "Black: 5, 27. White: 14, 26. Black to play and win.\n\n"
                "Problem 2, won by a pitch\nWhite: K1. Black: K31.\nWhite to move and draw.\n")
        first, second = ask_all("problem", "-", *QUICK, stdin=text)
        self.assertEqual((first["goal"], first["tags"], second["goal"], second["tags"]),
                         ("win", {"Title": "Tuesday class", "Composer": "Clyde Black"}, "save", {}))
        for tag in 'Event "White to play and draw"', 'Goal "draw"', 'Result "1/2-1/2"':
            answer = ask("problem", "-", *QUICK, stdin=f'[{tag}][FEN "{DRAWN}"]')
            self.assertEqual(answer["goal"], "save", tag)

    def test_a_problem_becomes_a_puzzle(self):
        saved = run("problem", "--fen", SQUEEZE, "--composer", "Ann", *QUICK, "--to", "pdn").stdout
        self.assertIn('[Composer "Ann"]', saved)
        self.assertEqual(ask("puzzles", "-", "--check", *QUICK, stdin=saved)["solution"][0],
                         "21-17")

    def test_bad_input_names_its_cause(self):
        self.assertIn("--fen", run("problem", status=2).stderr)
        self.assertIn("in --line: move 2",
                      run("problem", "--fen", SQUEEZE, "--line", "21-17 9-5", status=1).stderr)
        endless = f'[FEN "{DRAWN}"] {"1-5 31-20 5-1 20-31 " * 126}*'
        self.assertIn("more than 500", run("problem", "-", stdin=endless, status=1).stderr)


if __name__ == "__main__":
    unittest.main()
