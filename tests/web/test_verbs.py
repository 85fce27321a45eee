"""The verbs that serve the study page."""
import random
import unittest

from program import ask, ask_all, run

SPECIAL = ("--fen", "B:WK2,K22,K31:BK21", "--moves", "21-14")


def board(*words):
    return ask("page", "board", *words)


def edit(tree, *words):
    return ask("page", "tree", "--pdn", tree["pdn"], *words)


def moves_of(tree):
    return [(node["parent"], node.get("move")) for node in tree["nodes"][1:]]


class Board(unittest.TestCase):
    def test_routes_are_the_legal_moves_of_random_games(self):
        chance = random.Random(1)
        for rules in ("pool", "brazilian"):
            played = []
            for _ in range(40):
                game = ("--rules", rules, "--moves", " ".join(played))
                legal = sorted(each["move"] for each in ask("moves", *game)["moves"])
                self.assertEqual(sorted({each["move"] for each in board(*game)["routes"]}), legal)
                played += chance.sample(legal, min(1, len(legal)))

    def test_a_capture_is_listed_by_each_of_its_routes(self):
        routes = board("--fen", "B:W6,7,14,15:B2")["routes"]
        self.assertEqual([each["route"] for each in routes], [[2, 9, 18, 11, 2], [2, 11, 18, 9, 2]])
        self.assertEqual([each["victims"] for each in routes], [[6, 14, 15, 7], [7, 15, 14, 6]])
        self.assertEqual(routes[0]["move"], routes[1]["move"])

    def test_a_typed_move_is_read_or_refused(self):
        game = ("--moves", "11-15 22-18")
        self.assertEqual(board(*game, "--try", "15 - 22")["tried"], "15x22")
        self.assertIn("15x22 is compulsory", board(*game, "--try", "9-13")["refusal"])
        self.assertEqual(board("--fen", "B:W18:B", "--try", "1-5")["refusal"], "the game is over")

    def test_the_count_and_the_names_of_squares(self):
        answer = board(*SPECIAL, "--notation", "algebraic")
        self.assertEqual(answer["count"], {"side": "black", "made": 1, "limit": 13})
        self.assertEqual((answer["labels"][0], answer["last"]["route"]), ("b8", [21, 14]))


class Trees(unittest.TestCase):
    def setUp(self):
        game = ask("page", "tree", "--moves", "11-15 22-18 15x22")
        self.tree = edit(game, "--at", 1, "--play", "23-19 8-11")

    def test_playing_adds_only_what_is_new(self):
        wanted = [(0, "11-15"), (1, "22-18"), (2, "15x22"), (1, "23-19"), (4, "8-11")]
        self.assertEqual((moves_of(self.tree), self.tree["at"]), (wanted, 5))
        again = edit(self.tree, "--at", 0, "--play", "11-15 23-19")
        self.assertEqual((again["pdn"], again["at"]), (self.tree["pdn"], 4))

    def test_nothing_joins_the_main_line_of_a_finished_game(self):
        game = ask("page", "tree", "--pdn", "1. 11-15 22-18 0-1")
        wanted = [(0, "11-15"), (1, "22-18"), (1, "22-18"), (3, "15x22")]
        once = edit(game, "--at", 0, "--play", "11-15 22-18 15x22")
        self.assertEqual((moves_of(once), once["at"]), (wanted, 4))
        self.assertEqual(edit(once, "--at", 2, "--play", "15x22")["pdn"], once["pdn"])
        unfinished = edit(game, "--result", "none")
        self.assertEqual(moves_of(edit(unfinished, "--play", "15x22", "--aside")), wanted)
        self.assertEqual(moves_of(edit(unfinished, "--play", "15x22"))[-1], (2, "15x22"))

    def test_promoting_and_cutting_keep_the_place(self):
        promoted = edit(self.tree, "--at", 5, "--promote")
        self.assertEqual((moves_of(promoted)[:3], promoted["at"]),
                         ([(0, "11-15"), (1, "23-19"), (2, "8-11")], 3))
        cut = edit(self.tree, "--at", 2, "--cut")
        self.assertEqual((moves_of(cut), cut["at"]), (moves_of(promoted)[:3], 1))
        self.assertEqual(moves_of(edit(self.tree, "--at", 4, "--cut")), moves_of(self.tree)[:3])

    def test_notes_are_replaced_and_stay_text(self):
        noted = edit(self.tree, "--at", 2, "--comment", "old", "--mark", "??")
        node = edit(noted, "--at", 2, "--comment", 'é "<i>" 1-0', "--mark", "*")["nodes"][2]
        self.assertEqual((node["comment"], node["star"], node.get("mark")),
                         ('é "<i>" 1-0', True, None))

    def test_a_verdict_belongs_to_its_row(self):
        judged = edit(self.tree, "--at", 5, "--verdict", "WBest")
        self.assertEqual([(row["fork"], row["end"], row["claim"]) for row in judged["rows"]],
                         [(0, 3, ""), (1, 5, "WBest")])
        self.assertEqual(edit(judged, "--at", 5, "--verdict", "")["pdn"], self.tree["pdn"])

    def test_a_huff_is_a_set_up(self):
        huffed = edit(self.tree, "--at", 2, "--setup", "W:W18:B9", "--play", "18-15")
        self.assertEqual(huffed["nodes"][huffed["at"] - 1]["fen"], "W:W18:B9")

    def test_bad_changes_are_refused(self):
        for words in (["--at", 6], ["--at", 0, "--cut"], ["--mark", "+"], ["--tag", "a b=c"]):
            run("page", "tree", "--pdn", self.tree["pdn"], *words, status=2)
        run("page", "tree", "--pdn", self.tree["pdn"], "--play", "1-5", status=1)

    def test_a_chart_of_the_book_has_its_rows(self):
        charts = ask_all("page", "chart")
        index = [chart["name"] for chart in charts].index("Special")
        rows = ask("page", "chart", "--index", index)["rows"]
        self.assertEqual([row["name"] for row in rows],
                         [row["name"] for row in charts[index]["rows"]])
        self.assertEqual((rows[0]["end"], rows[0]["claim"], rows[1]["fork"]), (24, "WW", 16))


class Practice(unittest.TestCase):
    def test_grades_follow_the_tables(self):
        for move, grade in (("31-26", "best"), ("22-25", "no-win")):
            answer = ask("page", "judge", *SPECIAL, "--move", move)
            self.assertEqual(answer["grade"], grade)
            self.assertEqual(answer["worth"], {"outlook": "win", "exact": True, "plies": 23})
        hasty = ask("page", "judge", "--fen", "B:WK2,K22,K31:BK21", "--move", "21-17")
        self.assertEqual((hasty["grade"], hasty["chosen"]["plies"]), ("sound", 2))

    def test_beyond_the_tables_a_grade_is_an_opinion(self):
        answer = ask("page", "judge", "--moves", "11-16 23-18 16-20 24-19", "--move", "8-11",
                     "--nodes", 100000)
        self.assertEqual((answer["grade"], answer["worth"]["exact"]), ("loses", False))

    def test_random_endings_are_won_and_differ(self):
        fens = {ask("page", "position", "--kind", "ending", "--white-kings", 3, "--black-kings", 1,
                    "--seed", seed)["fen"] for seed in range(1, 5)}
        self.assertEqual(len(fens), 4)
        answers = ask_all("endgame", "probe", "--fen", "-", stdin="\n".join(fens))
        self.assertEqual({answer["verdict"] for answer in answers}, {"win"})

    def test_an_ending_beyond_the_tables_is_refused(self):
        done = run("page", "position", "--kind", "ending", "--white-men", 7, "--black-men", 7,
                   status=1)
        self.assertIn("14 pieces", done.stderr)

    def test_the_columns_rule_holds_in_quiz_positions(self):
        for men in range(1, 7):
            fen = ask("page", "position", "--kind", "last-move", "--men", men, "--seed", men)["fen"]
            self.assertTrue(ask("last-move", "--fen", fen)["reliable"], fen)

    def test_odds_leave_men_off(self):
        fen = ask("page", "position", "--kind", "odds", "--giver", "white", "--men", 2)["fen"]
        self.assertEqual(fen, "B:W21,22,23,24,26,27,28,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12")


class Heading(unittest.TestCase):
    def test_a_typed_task_and_composer_become_tags(self):
        pdn = '[FEN "B:W16,19,26:B12,18,21"] {Problem 1. By Ann Lee. Black to move and draw.} *'
        tags = ask("page", "tree", "--pdn", pdn, "--heading")["tags"]
        self.assertEqual((tags["Goal"], tags["Composer"]), ("save", "Ann Lee"))
        self.assertNotIn("Goal", ask("page", "tree", "--pdn", pdn)["tags"])


if __name__ == "__main__":
    unittest.main()
