"""prove and check-proof, as a user meets them."""
import subprocess
import time
import unittest

from program import TESTS, ask_all, command, run
from proving import CORNERED, DRAWN, KINGS, WON, ProvingCase

SAMPLES = TESTS / "proof" / "samples"
SHUFFLE = "W:W6,9,10,14,K32:BK1 32-28\nW:W6,9,10,14,K28:BK5 28-32\n"
SLOW = "W:WK4,24:BK21,K23,28,K30"  # lost


def king_walk(fen, plies):
    """Moves that repeat no position, and after which nothing can be taken."""
    seen, line = {fen}, []

    def walk(answer):
        if len(line) == plies:
            return True
        after = ask_all("moves", "--fen", "-", stdin="\n".join(m["fen"] for m in answer["moves"]))
        for move, reply in zip(answer["moves"], after):
            if reply["fen"] in seen or not reply["moves"] or "x" in reply["moves"][0]["move"]:
                continue
            seen.add(reply["fen"])
            line.append(move["move"])
            if walk(reply):
                return True
            line.pop()
        return False

    assert walk(ask_all("moves", "--fen", fen)[0])
    return " ".join(line)


def sections_of(path):
    return ["spearhit-proof" + rest for rest in path.read_text().split("spearhit-proof")[1:]]


def follows(section):
    """A stranger's check, from the text form's description, `moves` and `endgame probe` alone."""
    heading, *lines = section.splitlines()
    _, _, _, root, side, claim, pieces = heading.split()
    given = dict(line.split() for line in lines)
    after, leaves, front = {}, set(), {root}
    while front:
        leaves |= {fen for fen in front if fen.count(",") + 2 <= int(pieces) or ":W:" in fen
                   or fen.endswith(":B")}
        for answer in ask_all("moves", "--fen", "-", stdin="\n".join(front - leaves)):
            fen, moves = answer["fen"], answer["moves"]
            if fen[0] == side[0].upper() and len(moves) != 1:
                moves = [move for move in moves if move["move"] == given[fen]]
                assert moves
            after[fen] = {move["fen"] for move in moves}
        front = set().union(*after.values()) - after.keys() - leaves
    for answer in ask_all("endgame", "probe", "--fen", "-", stdin="\n".join(leaves)):
        best = "win" if answer["fen"][0] == side[0].upper() else "loss"
        assert answer["verdict"] == best or (claim, answer["verdict"]) == ("draws", "draw")
    while claim == "wins" and after:
        ends = [fen for fen, reached in after.items() if not reached & after.keys()]
        assert ends, "a cycle"
        for fen in ends:
            del after[fen]
    return len(leaves)


class Proving(ProvingCase):
    def test_a_chase_by_kings_is_not_followed_for_ever(self):
        for fen in "W:WK29:BK1,K5,K24,26", "W:WK4,24:BK21,K23,28,K30":
            answer = self.ask("prove", "--fen", fen, "--pieces", 4, "--nodes", 1000000)
            self.assertEqual(answer["verdict"], "loss")

    def test_a_win_can_be_checked_by_a_stranger(self):
        path = self.home / "won.txt"
        self.assertEqual(self.prove(WON, "--out", path)["verdict"], "loss")
        text = path.read_text()
        self.assertEqual(text.splitlines()[0], f"spearhit-proof 1 pool {WON} black wins 4")
        self.assertGreater(follows(text), 10)
        answer = self.ask("check-proof", path)
        self.assertEqual((answer["valid"], answer["fen"], answer["claim"]),
                         (True, WON, "black wins"))

    def test_a_draw_is_a_section_for_each_side(self):
        path = self.home / "drawn.txt"
        self.assertEqual(self.prove(DRAWN, "--out", path)["verdict"], "draw")
        sections = sections_of(path)
        self.assertEqual(sorted(section.split()[4] for section in sections), ["black", "white"])
        for section in sections:
            self.assertGreater(follows(section), 0)
        self.assertEqual(self.ask("check-proof", path)["verdict"], "draw")

    def test_the_compact_form_holds_the_same_proof(self):
        text, compact, again = (self.home / name for name in ("a.txt", "a.proof", "b.txt"))
        self.prove(DRAWN, "--out", text)
        self.prove(DRAWN, "--out", compact)
        self.ask("check-proof", compact, "--save", again)
        self.assertEqual(again.read_text(), text.read_text())
        self.assertLess(compact.stat().st_size * 10, text.stat().st_size)

    def test_a_limit_gives_unknown_and_no_file(self):
        for limit in (["--nodes", 5000], ["--time", 0.01], ["--depth", 3]):
            answer = self.ask("prove", "--out", self.home / "none.txt", *limit)
            self.assertEqual(answer["verdict"], "unknown")
            self.assertFalse((self.home / "none.txt").exists())

    def test_one_side_can_be_asked_about(self):
        answer = self.prove(CORNERED, "--attacker", "black")
        self.assertEqual((answer["verdict"], answer["at_least"]), ("unknown", "draw"))

    def test_the_13_count_holds(self):
        self.assertEqual(self.prove("B:WK22,K25,K29:BK19")["verdict"], "draw")
        self.assertEqual(self.prove("B:WK2,K22,K31:BK21")["verdict"], "loss")
        wasted = self.prove("B:WK2,K22,K31:BK21", "--moves", "21-14 22-25 14-21 25-22")
        self.assertEqual((wasted["fen"], wasted["verdict"]), ("B:WK2,K22,K31:BK21", "draw"))
        self.assertIn("13-count", run("prove", "--pieces", 3, status=2).stderr)
        false = self.check("spearhit-proof 1 pool B:WK22,K25,K29:BK19 white wins 3\n", status=1)
        self.assertIn("13-count", false["error"])

    def test_a_game_drawn_by_repetition_is_not_won(self):
        answer = self.prove(CORNERED, "--moves", "32-28 1-5 28-32 5-1 " * 2)
        self.assertEqual(answer["verdict"], "draw")

    def test_a_win_must_come_within_the_limit(self):
        path = self.home / "kings.txt"
        self.assertEqual(self.prove(KINGS, "--out", path)["verdict"], "loss")
        self.assertTrue(self.ask("check-proof", path)["valid"])
        hurried = self.ask("check-proof", path, "--king-moves", 1, status=1)
        self.assertEqual(hurried["flaw"], "limit")
        self.assertIn("kings alone", hurried["error"])
        path.unlink()
        self.assertEqual(self.prove(KINGS, "--king-moves", 1, "--out", path)["verdict"], "draw")
        self.assertFalse(path.exists())

    def test_a_win_that_is_too_slow_gives_way_to_a_quicker(self):
        moves = self.prove(SLOW, "--king-moves", 6)["king_moves"]
        answer = self.prove(SLOW, "--king-moves", moves - 1)
        self.assertEqual(answer["verdict"], "loss")
        self.assertLess(answer["king_moves"], moves)

    def test_two_plies_before_the_limit_nothing_is_won(self):
        game = "--moves", king_walk(KINGS, 58)
        end = self.ask("moves", "--fen", KINGS, *game)["fen"]
        self.assertEqual(self.prove(end)["verdict"], "loss")
        self.assertEqual(self.glance(end), "loss")
        self.assertEqual(self.prove(KINGS, *game)["verdict"], "draw")
        self.assertNotEqual(self.glance(KINGS, *game), "loss")
        campaign = self.ask("campaign", "run", "--fen", KINGS, *game, "--pieces", 4, "--threads", 1)
        self.assertEqual(campaign["verdict"], "unknown")

    def test_a_stored_win_that_ignored_the_limits_is_only_a_draw_at_least(self):
        self.prove(KINGS)
        path = self.home / "proofs" / "pool.proved"
        self.assertEqual(self.glance(KINGS), "loss")
        path.write_bytes((SAMPLES / "proved-1-win").read_bytes())
        self.assertEqual(self.glance(KINGS), "unknown")
        self.prove(KINGS)
        self.assertEqual(self.glance(KINGS), "loss")

    def test_analyze_uses_what_was_proved(self):
        self.assertEqual(self.glance(DRAWN), "unknown")
        self.prove(DRAWN)
        self.assertEqual(self.glance(DRAWN), "draw")
        self.assertEqual(self.glance(WON), "loss", "the end of a book's line ships as proved")

    def test_a_killed_search_goes_on(self):
        saved = self.home / "proofs" / "unfinished"
        endless = command("prove", "--threads", 1, "--pieces", 4)
        with subprocess.Popen(endless, env=self.env) as prover:
            while prover.poll() is None and not list(saved.glob("*.search")):
                time.sleep(0.05)
            prover.kill()
        again = ("prove", "--nodes", 100, "--pieces", 4)
        self.assertTrue(self.ask(*again)["resumed"])
        self.assertFalse(self.ask(*again, "--fresh")["resumed"])
        (path,) = saved.glob("*.search")
        path.write_bytes(path.read_bytes()[:-20])
        self.assertFalse(self.ask(*again)["resumed"])


class Checking(ProvingCase):
    def setUp(self):
        super().setUp()
        self.lines = (SAMPLES / "won-1.txt").read_text().splitlines()

    def rejected(self, lines, flaw):
        done = run("check-proof", "-", stdin="\n".join(lines), env=self.env, status=1)
        answer = self.check("\n".join(lines), status=1)
        self.assertEqual((answer["valid"], answer["flaw"]), (False, flaw))
        self.assertIn(answer["at"], done.stderr)
        return answer["at"]

    def test_a_missing_move(self):
        for at in (1, len(self.lines) // 2, len(self.lines) - 1):
            rest = self.lines[:at] + self.lines[at + 1:]
            self.assertEqual(self.rejected(rest, "missing move"), self.lines[at].split()[0])

    def test_an_illegal_move(self):
        fen = self.lines[3].split()[0]
        self.lines[3] = f"{fen} 4-29"
        self.assertEqual(self.rejected(self.lines, "illegal move"), fen)

    def test_a_cycle_in_a_win_but_not_in_a_draw(self):
        heading = f"spearhit-proof 1 pool {CORNERED} white %s 4\n"
        self.assertEqual(self.rejected([heading % "wins" + SHUFFLE], "cycle"), CORNERED)
        self.assertTrue(self.check(heading % "draws" + SHUFFLE)["valid"])

    def test_a_false_leaf(self):
        run("check-proof", SAMPLES / "drawn-1.proof", "--save", self.home / "a.txt", env=self.env)
        half = sections_of(self.home / "a.txt")[0]
        self.assertTrue(self.check(half)["valid"])
        leaf = self.rejected([half.replace("draws", "wins")], "false leaf")
        self.assertEqual(self.ask("endgame", "probe", "--fen", leaf)["verdict"], "draw")
        blocked = "B:W5,6,10,31,32:B1"
        self.assertEqual(self.rejected([f"spearhit-proof 1 pool {blocked} black draws 4"],
                                       "false leaf"), blocked)

    def test_a_file_as_people_save_it(self):
        text = "\r\n".join(self.lines) + " \r\n\r\n"
        for encoding in ("utf-8-sig", "utf-16"):
            self.assertTrue(self.check(text.encode(encoding))["valid"])

    def test_malformed_files_name_the_cause(self):
        heading = self.lines[0]
        compact = (SAMPLES / "drawn-1.proof").read_bytes()
        for content, cause in [
                ("", "no proof"), ("hello", "line 1: a proof starts"),
                (heading.replace(" 1 ", " 2 "), "version"), (heading[:-2], "a heading is"),
                (heading.replace("pool", "chess"), "no rule set"),
                (heading.replace("black", "red"), "black or white"),
                (heading + "\n" + WON, "line 2: it should be a FEN and a move"),
                (heading + "\n" + "x" * 2000, "line 2: it is longer"),
                (heading + "\n" + heading, "second section"),
                (f"{heading}\n{CORNERED} 32-28\n{CORNERED} 32-27", "line 3"),
                (compact[:-3], "checksum"), (compact[:80] + b"?" + compact[81:], "checksum")]:
            answer = self.check(content, status=1)
            self.assertEqual((answer["valid"], answer["flaw"]), (False, None))
            self.assertIn(cause, answer["error"])

    def test_tables_that_are_not_here_are_named(self):
        answer = self.check("spearhit-proof 1 pool B:W21,22,23,24:B1,2,3,4 black draws 8", status=1)
        self.assertIn("endgame build --pieces 8", answer["error"])


if __name__ == "__main__":
    unittest.main()
