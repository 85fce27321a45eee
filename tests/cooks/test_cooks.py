"""The verb `cooks`, on the Canalejas Shot and on positions whose answer is plain."""
import signal
import subprocess
import unittest

from program import ask, ask_all, command, parse_lines, run

QUICK = ("--nodes", 20000, "--hash", 1, "--pieces", 0)
SMALL = (*QUICK, "--length", 2, "--width", 2)
BEFORE_CANALEJAS = "11-16 23-18 16-20"
CANALEJAS = BEFORE_CANALEJAS + " 24-19"
# Black's man on 14 is attacked, and one move alone saves it.
PLAIN_ESCAPE = "B:W18,23,29,30:B2,3,4,14"
# After 15-19, White's natural moves all allow a shot.
HIDDEN_FEN, HIDDEN_MOVE = "B:W13,17,22,23,27,28,31,32:B1,2,6,10,12,15,16,20", "15-19"


def after(fen, *moves):
    return ask("moves", "--fen", fen, "--moves", " ".join(moves))


class Finding(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.cooks = ask_all("cooks", "--moves", BEFORE_CANALEJAS, "--level", 3, *SMALL)

    def test_the_canalejas_shot_is_found_and_punished(self):
        cook = next(cook for cook in self.cooks if cook["moves"][0] == "24-19")
        turn = cook["turns"][0]
        self.assertNotIn("8-11", turn["safe"])
        trap = next(trap for trap in turn["traps"] if trap["move"] == "8-11")
        self.assertEqual(trap["punishment"][:2], ["19-15", "10x19"])
        self.assertEqual({"27-24", "18-14"} & set(trap["punishment"][2::2]), {"27-24", "18-14"})
        self.assertEqual(trap["term"], "stroke")

    def test_turns_follow_the_moves(self):
        for cook in self.cooks:
            self.assertEqual(len(cook["moves"]), 2 * len(cook["turns"]))
            for index, turn in enumerate(cook["turns"]):
                position = after(cook["fen"], *cook["moves"][:2 * index + 1])
                self.assertEqual((turn["fen"], turn["legal"]),
                                 (position["fen"], len(position["moves"])))
                self.assertIn(cook["moves"][2 * index + 1], turn["safe"])
                self.assertLess(turn["score"], 50)

    def test_cooks_are_ranked_and_differ(self):
        alley = "11-16 24-19 9-14 22-17"
        cooks = ask_all("cooks", "--moves", alley, "--level", 2, *SMALL, "--width", 4)
        catches = [cook["catch"] for cook in cooks]
        self.assertGreater(len(catches), 1)
        self.assertEqual(catches, sorted(catches, reverse=True))
        self.assertTrue(0.1 < catches[0] <= 1 and catches[-1] > 0)
        self.assertEqual(len({tuple(cook["moves"][:3]) for cook in cooks}), len(catches))

    def test_a_node_limit_repeats_and_the_stream_has_the_same_cooks(self):
        streamed = ask_all("cooks", "--moves", BEFORE_CANALEJAS, "--level", 3, *SMALL, "--stream")
        for cook in self.cooks:
            self.assertIn(cook, streamed)

    def test_a_chart_reads_back_with_the_cooks_and_their_traps(self):
        chart = run("cooks", "--moves", BEFORE_CANALEJAS, "--level", 3, *SMALL, "--to", "chart")
        self.assertIn("8-11?", chart.stdout)
        lines = [line[3:] for line in ask("convert", "-", stdin=chart.stdout)["lines"]]
        for cook in self.cooks:
            self.assertIn(cook["moves"], [line[:len(cook["moves"])] for line in lines])

    def test_new_leaves_the_book_at_once(self):
        book = "1. 11-16 23-18 2. 16-20 24-19 *"
        cooks = ask_all("cooks", "--moves", BEFORE_CANALEJAS, *SMALL, "--new", "--book-text", book)
        self.assertTrue(cooks)
        self.assertNotIn("24-19", [cook["moves"][0] for cook in cooks])

    def test_new_follows_the_book_only_while_it_must(self):
        words = ("--moves", "11-15 22-18", *QUICK, "--new", "--book-text", "1. 11-15 22-18 15x22 *")
        for cook in ask_all("cooks", *words, "--length", 2, "--width", 2):
            self.assertEqual([turn["book"] for turn in cook["turns"]], [True, False])
        self.assertIn("No safe way out", run("cooks", *words, "--length", 1).stdout)

    def test_an_only_move_that_a_quick_search_doubts_still_makes_a_cook(self):
        fen = "B:W17,20,21,23,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,10,11,14,16"
        cooks = ask_all("cooks", "--fen", fen, *SMALL, "--nodes", 50000)
        self.assertEqual({cook["moves"][0] for cook in cooks}, {"8-12"})

    def test_a_stop_keeps_what_was_found(self):
        process = subprocess.Popen(
            command("cooks", *QUICK, "--length", 16, "--width", 128, "--stream", "--to", "pdn"),
            stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
        self.assertIn("best so far", process.stderr.readline())
        process.send_signal(signal.SIGINT)
        self.assertTrue(ask("convert", "-", stdin=process.communicate()[0])["moves"])


class Danger(unittest.TestCase):
    def rate(self, *words):
        return ask("cooks", "--danger", *QUICK, *words)

    def test_a_forced_capture_earns_nothing(self):
        rating = self.rate("--moves", "11-15 22-18")
        self.assertEqual((rating["legal"], rating["risk"]), (1, 0))

    def test_an_obvious_only_move_earns_nothing(self):
        rating = self.rate("--fen", PLAIN_ESCAPE)
        self.assertEqual(len(rating["safe"]), 1)
        self.assertGreater(rating["legal"], 1)
        self.assertLess(rating["risk"], 0.03)

    def test_a_hidden_only_move_earns_much_and_is_starred(self):
        rating = self.rate("--fen", HIDDEN_FEN, "--moves", HIDDEN_MOVE, "--level", 2)
        self.assertEqual(len(rating["safe"]), 1)
        self.assertGreater(rating["risk"], 0.3)
        for form, star in ("chart", "*" + rating["safe"][0]), ("pdn", rating["safe"][0] + " $7"):
            self.assertIn(star, run("cooks", "--fen", HIDDEN_FEN, "--against", HIDDEN_MOVE, *SMALL,
                                    "--to", form).stdout)

    def test_a_move_that_only_loses_slowly_gets_no_star(self):
        lost = "W:W17,20,21,22,25,26,27,28,30,31,32:B1,2,4,5,6,7,8,10,11,13,15,23"
        self.assertEqual(self.rate("--fen", lost, "--nodes", 50000)["safe"], [])

    def test_a_reply_that_loses_slowly_is_not_called_safe(self):
        line = "11-16 24-19 9-14 22-17 16-20 17-13 8-11 28-24 4-8 25-22 11-15"
        rating = ask("cooks", "--danger", "--moves", line)
        self.assertNotIn("22-17", rating["safe"])
        self.assertFalse(set(rating["safe"]) & set(rating["doubtful"]))

    def test_the_tables_need_no_time(self):
        self.assertEqual(ask("cooks", "--fen", "B:WK3,16,18:B19,K29", "--time", 1000, "--length", 2,
                             "--count", 1)["moves"][0], "19x12")

    def test_a_stronger_opponent_sees_the_shot(self):
        weak, strong = (self.rate("--moves", CANALEJAS, "--level", level) for level in (2, 8))
        self.assertGreater(weak["risk"], strong["risk"] + 0.1)


class Against(unittest.TestCase):
    def test_the_way_through_mends_the_losing_reply(self):
        done = run("cooks", "--moves", BEFORE_CANALEJAS, "--against", "24-19 8-11 19-15", *SMALL,
                   "--json")
        defence, *counters = parse_lines(done.stdout)
        self.assertIn("goes wrong at 3. 8-11", done.stderr)
        self.assertEqual(defence["kind"], "defence")
        self.assertIn(defence["moves"][1], defence["turns"][0]["safe"])
        self.assertEqual({(cook["kind"], *cook["after"]) for cook in counters},
                         {("counter-cook", "24-19")})

    def test_an_unsound_cook_is_refuted(self):
        _, counter, *_ = ask_all("cooks", "--moves", CANALEJAS, "--against", "8-11", *SMALL)
        self.assertEqual((counter["moves"], counter["catch"]), (["19-15"], 1))

    def test_an_illegal_line_is_refused(self):
        self.assertIn("--against", run("cooks", "--against", "11-15 11-16", status=1).stderr)


class Statements(unittest.TestCase):
    def test_no_cook_is_said_plainly(self):
        for words, statement in [
                (("--fen", "B:W21:B"), "White has won"),
                (("--fen", "B:W21,22,23,24,25,26:B1,2"), "Black has no safe move"),
                (("--fen", "B:WK29:BK1", "--moves", "1-5 29-25 5-1 25-29 " * 2), "drawn")]:
            self.assertIn(statement, run("cooks", *words, *SMALL).stdout)
            for form in ("--json",), ("--to", "chart"):
                done = run("cooks", *words, *SMALL, *form)
                self.assertEqual(done.stdout, "")
                self.assertIn(statement, done.stderr)

    def test_a_move_that_ends_the_game_is_the_whole_cook(self):
        cook = ask("cooks", "--fen", "B:W15:B11", *SMALL)
        self.assertEqual((cook["moves"], cook["turns"][0]["legal"], cook["catch"]),
                         (["11x18"], 0, 1))

    def test_limits_are_stated(self):
        for option, value, limit in ("--length", 17, 16), ("--level", 10, 9), ("--width", 0, 128):
            self.assertIn(str(limit), run("cooks", option, value, status=2).stderr)


class Style(unittest.TestCase):
    def choose(self, *words):
        return ask("choose", "--style", "cook", "--no-book", "--seed", 1, "--nodes", 100000,
                   "--hash", 1, "--pieces", 0, *words)["move"]

    def test_it_sets_a_trap(self):
        def risk(move):
            return ask("cooks", "--danger", "--moves", f"{BEFORE_CANALEJAS} {move}", *QUICK)["risk"]
        chosen = self.choose("--moves", BEFORE_CANALEJAS, "--nodes", 1000000)
        self.assertGreater(risk(chosen), risk("26-23") + 0.05)

    def test_it_takes_a_win_and_keeps_out_of_a_loss(self):
        self.assertEqual(self.choose("--moves", CANALEJAS + " 8-11"), "19-15")
        for level in 7, 10:
            self.assertNotIn(self.choose("--moves", CANALEJAS, "--level", level), ["8-11", "7-11"])

    def test_looking_ahead_keeps_to_the_limit(self):
        answer = ask("choose", "--style", "cook", "--no-book", "--nodes", 200000, "--hash", 1)
        self.assertTrue(120000 < answer["nodes"] < 220000, answer["nodes"])

    def test_hub_plays_it(self):
        said = run("hub", "--hash", 1, "--pieces", 0, stdin=(
            "hub\nset-param name=style value=cook\ninit\npos start\nlevel nodes=20000\n"
            "go think\nquit\n")).stdout
        self.assertRegex(said, r"name=style .*cook")
        self.assertRegex(said, r"done move=\d+-\d+")


if __name__ == "__main__":
    unittest.main()
