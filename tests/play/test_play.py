import tempfile
import unittest
from pathlib import Path

from program import TESTS, ask, ask_all, run

TWO_PEOPLE = ("--side", "both")
QUICK = ("--nodes", 2000, "--hash", 1, "--pieces", 0)


def play(typed, *words):
    return run("play", *QUICK, *words, stdin=typed).stdout


def events(typed, *words):
    return ask_all("play", *QUICK, *words, stdin=typed)


class Terminal(unittest.TestCase):
    def test_any_notation_and_the_reason_for_a_refusal(self):
        shown = play("11 - 15\r\nc3d4\n9-13\n15-22\nhop\n", *TWO_PEOPLE).splitlines()
        self.assertEqual(shown[1:3], ["Black plays 1. 11-15", "White plays 1... 22-18"])
        self.assertIn("15x22 is compulsory", shown[3])
        self.assertEqual(shown[4], "Black plays 2. 15x22")
        self.assertIn("try help", shown[5])

    def test_red_is_black_and_a_space_can_join_the_squares(self):
        self.assertIn("You are Black", play("", "--side", "red"))
        heard = events("11 15\nc3  d4\n15 x 22\n25 18\n9 18\n", *TWO_PEOPLE)
        self.assertEqual([event["move"] for event in heard if "move" in event],
                         ["11-15", "22-18", "15x22", "25x18"])
        self.assertIn("9-18 is not legal", heard[-1]["error"])

    def test_the_engine_opens_and_undo_goes_back_to_your_turn(self):
        heard = events("undo\nfen\n21-17\nundo\nfen\n", "--side", "white", "--seed", 1)
        self.assertEqual([event["side"] for event in heard if "side" in event],
                         ["black", "white", "black"])
        self.assertIn("no move to take back", heard[2]["error"])
        self.assertEqual(heard[-1]["fen"], heard[1]["fen"])

    def test_a_hint_finds_the_shot(self):
        shown = play("hint\n", "--moves", "11-16 23-18 16-20 24-19 8-11", "--level", 1, "--nodes",
                     100000)
        self.assertIn("Hint: 19-15", shown)

    def test_the_thirteen_count_is_shown(self):
        shown = play("1-5\n8-3\n5-1\n", *TWO_PEOPLE, "--fen", "B:WK4,K8,K29:BK1")
        self.assertIn("13-count: Black has made 0 of 13", shown)
        self.assertTrue(shown.endswith("13-count: Black has made 2 of 13 moves.\n"))

    def test_a_finished_game_takes_no_more_moves(self):
        shown = play("9x18\n18-22\n", "--fen", "B:W14:B9")
        self.assertIn("Black wins: White has no move.\nThe game is over", shown)

    def test_a_resigned_game_is_saved_and_no_other_file_is_replaced(self):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "my game.pdn"
            play(f"c3-d4\nsave {path}\nresign\nsave {path}\n", "--rules", "russian")
            game = ask("convert", path)
            self.assertEqual((game["rules"], game["tags"]["Result"], game["moves"][0]),
                             ("russian", "0-1", "22-18"))
            self.assertIn("already exists", play(f"save {path}\n"))
            self.assertEqual(ask("convert", path), game)

    def test_a_saved_game_can_be_played_on(self):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "my game.pdn"
            run("play", "--side", "both", "--rules", "russian", env={"HOME": folder},
                stdin='c3-d4\nsave "~/my game.pdn"\n')
            shown = play("f6-e5\nundo\nundo\nmoves\n", "--side", "both", "--load", path)
            self.assertRegex(shown, "(?s)russian rules.*Black plays 1... f6-e5.*c3-d4")
            path.write_text("1. 11-18\n\n1. 11-15\n")
            self.assertIn("not legal", run("play", "--load", path, status=1).stderr)

    def test_a_pipe_gets_no_colour_even_from_what_is_typed(self):
        shown = play("board\n\x1b[31m\nquit\nfen\n")
        self.assertNotIn("\x1b", shown)
        self.assertIn("Black to move", shown)
        self.assertNotIn("B:W", shown)


class Saved(unittest.TestCase):
    def test_a_game_in_progress_of_version_1_opens(self):
        state = (TESTS / "play/sample_game.txt").read_text()
        game = ask("page", "play", "--state", state)
        self.assertEqual(game["state"], state)
        self.assertEqual((game["moves"][2]["huffed"], game["score"]["points"]), ([15], [0, 1]))
        self.assertEqual((game["draw_offered_by"], game["clock"]["used"]), ("white", 5))

    def test_each_position_that_version_0_1_kept_after_a_missed_capture_is_reached(self):
        for fen, move in [("B:W18,32:B1,14,15", "15-19"), ("B:W14,23,30:B1,9", "9x18"),
                          ("B:W11,23:B1,K4", "4x22")]:
            miss = ask("referee", "huff", "--fen", fen, "--move", move)
            for after in miss["stand"], *(choice["fen"] for choice in miss["huffs"]):
                game = ask("page", "play", "--fen", fen, "--huff", "--reached", after)
                self.assertEqual(ask("page", "board", "--state", game["state"])["fen"], after)
        run("page", "play", "--huff", "--reached", "W:W30:B1", status=1)

    def test_the_record_carries_the_counts_through_a_missed_capture(self):
        game = ask("page", "play", "--fen", "B:WK2,K3,K32:BK21", "--huff", "--moves",
                   "21-25 3-12 25-21 2-6 21-30 32-23")
        for event in ("move", "--what", "30-21"), ("stand",), ("move", "--what", "12-3"):
            game = ask("page", "play", "--state", game["state"], "--revision", game["revision"],
                       "--event", *event)
        count = ask("page", "board", "--state", game["state"])["count"]
        self.assertEqual(count["made"], 4)
        (setup,) = [node for node in ask("page", "tree", "--pdn", game["pdn"])["nodes"][1:]
                    if "fen" in node]
        board = ask("page", "board", "--fen", f"{setup['fen']}:C{setup['counts']}",
                    "--moves", "12-3")
        self.assertEqual(board["count"], count)

    def test_a_review_judges_by_the_counts_that_a_set_up_carries(self):
        def verdict(comment):
            record = f'[GameType "23"] 1. 11-15 /FEN "B:WK10,K11,K23:BK31"/ {comment} 31-13 *'
            return ask("review", "-", "--nodes", 2000, stdin=record)["moves"][-1]["verdict"]
        self.assertEqual([verdict(""), verdict("{[%counts 24,0,0,0,12,1]}"),
                          verdict("{[%counts 24,0,0,0,12,2]}")], ["loss", "draw", "loss"])


class Choosing(unittest.TestCase):
    def test_a_seed_repeats_a_choice_and_seeds_differ(self):
        def first_moves():
            return [ask("choose", *QUICK, "--level", 2, "--seed", n)["move"] for n in range(6)]
        moves = first_moves()
        self.assertEqual(moves, first_moves())
        self.assertGreater(len(set(moves)), 2)

    def test_the_last_move_and_a_finished_game(self):
        last = ask("choose", *QUICK, "--fen", "B:W14:B9")
        self.assertEqual((last["move"], last["fen"], last["result"]), ("9x18", "W:W:B18", "black"))
        self.assertIsNone(ask("choose", *QUICK, "--fen", last["fen"])["move"])


if __name__ == "__main__":
    unittest.main()
