"""Which lesson comes next, what it asks, and how an answer is judged."""
import json
import random
import unittest

from program import ask, run

NOW = 1_700_000_000
QUICK = ("--nodes", 3000)
DRAWN = "V1 | 1. 11-15 22-18 2. 15x22 25x18 3. 8-11 29-25 | Draw\n"
# In the Canalejas Shot, Black's third move lets White give four men for five.
TRAP = ("Shot | 1. 11-16 23-18 2. 16-20 24-19 3. 8-11{} 19-15 4. 10x19 18-14 5. 9x18 22x8 "
        "6. 4x11 27-24 7. 20x27 31x8 | {}\n")


class Pupil:
    def __init__(self, chart=None):
        self.chart, self.log, self.now = chart, [], NOW

    def next(self, *more):
        deck = ("--text", self.chart) if self.chart else ()
        return ask("drill", "next", *deck, "--log", "\n".join(self.log), "--now", self.now,
                   *QUICK, *more)

    def lesson(self, *more):
        return next(iter(self.next(*more)["lessons"]), None)

    def counts(self):
        return self.next("--count", 0)["counts"]

    def answer(self, card, expected, given, *more):
        judged = ask("drill", "answer", "--card", card["key"], "--expected", expected,
                     "--given", given, "--now", self.now, *QUICK, *more)
        self.log.append(judged["review"])
        return judged

    def learn(self, lesson):
        for step in lesson["steps"]:
            for card in filter(None, (step["card"], step["term_card"])):
                self.log.append(f"{self.now} 3 {card['key']}")


def asked(lesson):
    return [step["move"] for step in lesson["steps"] if step["card"]]


class Order(unittest.TestCase):
    def test_the_book_starts_with_a_recommended_cook(self):
        lesson = Pupil().lesson()
        self.assertEqual((lesson["title"], lesson["kind"], lesson["watch"]),
                         ("General Cooks, V45", "cook", True))
        self.assertTrue(lesson["steps"][0]["card"]["cook"])

    def test_drawing_lines_come_first_from_both_sides_and_then_nothing_is_left(self):
        pupil, seen = Pupil(TRAP.format("?", "WW") + DRAWN), []
        while lesson := pupil.lesson():
            seen.append((lesson["title"].split()[-1], lesson["side"], lesson["kind"]))
            pupil.learn(lesson)
            self.assertLess(len(seen), 5)
        self.assertEqual(seen, [("V1", "black", "line"), ("V1", "white", "line"),
                                ("Shot", "white", "line"), ("Shot", "black", "avoid")])
        self.assertEqual((pupil.counts()["new"], pupil.next()["next_due"]), (0, NOW + 600))

    def test_a_forced_move_is_played_and_not_asked(self):
        self.assertEqual(asked(Pupil(DRAWN).lesson()), ["11-15", "8-11"])

    def test_transpositions_share_their_progress(self):
        pupil = Pupil("A | 1. 9-13 24-20 2. 10-14 28-24 3. 5-9 | Even\n"
                      "B | 1. 10-14 24-20 2. 9-13 28-24 3. 5-9 | Even\n")
        self.assertEqual(pupil.next("--side", "black")["counts"]["total"], 4)
        pupil.learn(pupil.lesson("--side", "black"))
        cards = [step["card"] for step in pupil.lesson("--side", "black")["steps"]]
        self.assertEqual([card and card["state"] for card in cards],
                         [None, None, "new", None, "learning"])

    def test_cards_fall_due_and_are_mastered(self):
        pupil = Pupil(DRAWN)
        lesson = pupil.lesson()
        pupil.learn(lesson)
        self.assertIsNone(pupil.lesson("--side", "black"))
        self.assertEqual(asked(pupil.lesson("--mode", "ahead")), asked(lesson))
        for _ in range(4):
            pupil.now = pupil.next()["next_due"]
            again = pupil.lesson()
            self.assertEqual((asked(again), again["watch"]), (asked(lesson), False))
            pupil.learn(again)
        self.assertEqual(pupil.counts()["mastered"], len(set(pupil.log)) // 5)

    def test_mistakes_only(self):
        pupil = Pupil(DRAWN)
        lesson = pupil.lesson()
        pupil.learn(lesson)
        self.assertIsNone(pupil.lesson("--mode", "mistakes"))
        step = lesson["steps"][4]
        pupil.answer(step["card"], step["move"], step["move"], "--hint")
        self.assertEqual(pupil.counts()["mistakes"], 1)
        self.assertEqual(asked(pupil.lesson("--mode", "mistakes")), ["8-11"])


class LosingMoves(unittest.TestCase):
    def test_the_losing_move_is_never_asked_whatever_the_chart_says(self):
        for mark, verdict in (("?", "WW"), ("", "WW"), ("", "Draw"), ("", "BW"), ("", "")):
            with self.subTest(mark=mark, verdict=verdict):
                pupil = Pupil(TRAP.format(mark, verdict))
                lesson = pupil.lesson("--side", "black")
                last = lesson["steps"][-1]
                self.assertRegex(last["card"]["key"], "^avoid pool .* 8-11$")
                self.assertNotIn("8-11", asked(lesson))
                self.assertEqual(pupil.answer(last["card"], last["move"], "8-11")["outcome"],
                                 "wrong")
                pupil.learn(lesson)
                self.assertEqual(pupil.next("--side", "black")["counts"]["new"], 0)

    def test_the_winners_pitches_are_asked_with_the_name_of_the_idea(self):
        lesson = Pupil(TRAP.format("?", "WW")).lesson("--side", "white")
        self.assertEqual(asked(lesson)[2:4], ["19-15", "18-14"])
        (step,) = [step for step in lesson["steps"] if step["term_card"]]
        card = step["term_card"]
        self.assertEqual(len(set(card["choices"])), 4)
        self.assertEqual(set(card["choices"]) & set(step["terms"]), {card["answer"]})
        outcomes = [Pupil().answer(card, card["answer"], name)["outcome"]
                    for name in card["choices"]]
        self.assertEqual(sorted(outcomes), ["right", "wrong", "wrong", "wrong"])

    def test_a_lost_position_gives_no_lesson(self):
        self.assertIsNone(Pupil('[FEN "B:W21-32:B1,2"] [Drill "black"] 1. 1-5 *').lesson())


class OwnMistakes(unittest.TestCase):
    @staticmethod
    def pupil(fen, played, best):
        return Pupil(f'[FEN "{fen}"] [Drill "black"] [Mistake "{played}"] {best} *')

    def test_the_move_played_is_refused_however_little_it_gave_away(self):
        pupil = self.pupil(ask("moves")["fen"], "11-16", "11-15")
        lesson = pupil.lesson()
        self.assertEqual((lesson["kind"], asked(lesson)), ("mistake", ["11-15"]))
        card = lesson["steps"][0]["card"]
        self.assertEqual([pupil.answer(card, "11-15", move)["outcome"]
                          for move in ("11-16", "11-15")], ["wrong", "right"])

    def test_it_is_asked_even_if_the_best_move_loses_too(self):
        pupil = self.pupil("B:W21-32:B1,2", "2-7", "1-5")
        self.assertEqual((pupil.counts()["new"], len(asked(pupil.lesson()))), (1, 1))

    def test_a_solved_card_says_why_in_the_chosen_names(self):
        fen = ask("moves", "--moves", "11-16 23-18 16-20 24-19")["fen"]
        for pupil in self.pupil(fen, "8-11", "10-14"), Pupil(TRAP.format("?", "WW")):
            reason = pupil.lesson("--side", "black", "--notation", "algebraic")["reason"]
            self.assertIn("g7-f6 is the mistake. It allows a stroke: White pitches f4-e5",
                          reason["text"])
            self.assertEqual(reason["line"][:2], ["8-11", "19-15"])
        puzzle = Pupil(run("puzzles", "--term", "shot", "--count", 1, "--to", "pdn").stdout)
        self.assertRegex(puzzle.lesson("--notation", "algebraic")["reason"]["text"],
                         r"shot: .*[a-h]\d-[a-h]\d")


class Assigned(unittest.TestCase):
    def test_it_is_asked_once_more_however_well_it_was_known(self):
        start = f'[FEN "{ask("moves")["fen"]}"] '
        for tags, kind in (('[Drill "black"] [Mistake "11-16"]', "mistake"),
                           ('[Drill "black"] [Mistake "?"]', "mistake"),
                           ('[Drill "black"]', "puzzle"), ('[Cook "black"]', "cook"),
                           ('[Learn "black"]', "line")):
            with self.subTest(tags):
                pupil = Pupil(f"{start}{tags} 11-15 22-18 *")
                pupil.learn(pupil.lesson())
                pupil.chart = f'[Assigned "{NOW + 5}"] {pupil.chart}'
                self.assertIsNone(pupil.lesson())
                pupil.now += 5
                lesson = pupil.lesson()
                self.assertEqual((lesson["kind"], asked(lesson), pupil.counts()["new"]),
                                 (kind, ["11-15"], 1))
                pupil.learn(lesson)
                self.assertIsNone(pupil.lesson())

    def test_only_the_coachs_move_passes_if_the_move_played_is_not_known(self):
        pupil = Pupil('[FEN "B:W21-32:B1,2"] [Drill "black"] [Mistake "?"] 1. 1-5 *')
        card = pupil.lesson()["steps"][0]["card"]
        self.assertTrue(card["only"])
        self.assertEqual([pupil.answer(card, "1-5", move, "--only")["outcome"]
                          for move in ("1-6", "2-6", "2-7", "1-5")], ["wrong"] * 3 + ["right"])

    def test_a_trusted_game_is_asked_as_it_stands(self):
        pupil = Pupil('[FEN "B:W21-32:B1,2"] [Drill "black"] [Trusted "yes"] 1. 1-5 *')
        self.assertEqual(asked(pupil.lesson()), ["1-5"])

    def test_only_the_first_move_of_a_trusted_puzzle_must_be_its_own(self):
        lesson = Pupil('[Drill "black"] [Trusted "yes"] 1. 11-15 24-20 2. 8-11 *').lesson()
        self.assertEqual([step["card"]["cook"] for step in lesson["steps"] if step["card"]],
                         [True, False])


class States(unittest.TestCase):
    @staticmethod
    def cards(lines):
        return [json.loads(line) for line in
                run("drill", "cards", "--log", "\n".join(lines)).stdout.splitlines()]

    def test_states_and_later_reviews_give_the_schedule_of_a_full_replay(self):
        chance, now, log = random.Random(1950), NOW, []
        for _ in range(1500):
            now += chance.choice((1, 600, 40_000, 900_000))
            log.append(f"{now} {chance.choice('1233334')} card {chance.randrange(80)}")
        states = []
        for start in range(0, len(log), 100):
            # A review that a state already stands for is not counted again.
            cards = self.cards(log[max(start - 10, 0):start + 100] + states)
            states = [card["state"] for card in cards]
        self.assertEqual(cards, self.cards(log))

    def test_a_damaged_state_is_skipped(self):
        words = self.cards([f"{NOW} 3 a"])[0]["state"].split()
        for place, word in (2, "5"), (3, "0"), (4, "2"), (5, "0"), (6, "7"), (7, "-1"), (8, ""):
            self.assertEqual(self.cards([" ".join([*words[:place], word, *words[place + 1:]])]), [])


class Answers(unittest.TestCase):
    def setUp(self):
        fen = ask("moves", "--moves", "11-16 23-18 16-20 24-19 8-11")["fen"]
        self.pupil = Pupil(f'[FEN "{fen}"] [Drill "white"] 3... 19-15 4. 10x19 18-14 *')

    def test_a_puzzle_is_asked_of_its_solver_unseen(self):
        lesson = self.pupil.lesson()
        self.assertEqual((lesson["kind"], lesson["side"], lesson["watch"], asked(lesson)),
                         ("puzzle", "white", False, ["19-15", "18-14"]))
        self.assertIsNone(self.pupil.lesson("--side", "black"))

    def test_a_move_that_lets_the_win_go_is_wrong(self):
        card = self.pupil.lesson()["steps"][0]["card"]
        judged = self.pupil.answer(card, "19-15", "21-17")
        self.assertEqual((judged["outcome"], judged["review"]),
                         ("wrong", f"{NOW} 1 {card['key']}"))

    def test_a_sound_move_is_no_failure_but_a_cook_is_asked_again(self):
        card = {"key": f"move pool {ask('moves')['fen']}"}
        for given, more, expected in (("11-15", (), ("right", False, "3")),
                                      ("11-16", (), ("sound", False, "3")),
                                      ("11-16", ("--cook",), ("sound", True, "2"))):
            judged = self.pupil.answer(card, "11-15", given, *more)
            self.assertEqual((judged["outcome"], judged["replay"], judged["review"].split()[1]),
                             expected)

    def test_a_game_that_is_over_asks_nothing_and_fails_no_move(self):
        pupil = Pupil("fen: B:W:B1,2\nA | 1-5")
        self.assertEqual((pupil.lesson(), pupil.counts()["total"]), (None, 0))
        judged = pupil.answer({"key": "move pool B:W:B1,2"}, "1-5", "2-6")
        self.assertEqual(judged["outcome"], "sound")

    def test_bad_input(self):
        for key in ("move", "jump pool B:W30:B4 4-8", "move pool B:W30:B4 4-8\n1 1 x"):
            run("drill", "answer", "--card", key, "--expected", "4-8", "--given", "4-8", status=1)
        done = run("drill", "cards", "--log", f"{NOW} 3 a\nsoon\n{NOW} 9 b\n1\n{'9' * 30} 3 c")
        self.assertEqual(done.stdout.count("\n"), 1)
        self.assertIn("could not be read: 4", done.stderr)


if __name__ == "__main__":
    unittest.main()
