"""Campaigns, surveys, and proofs of a book's lines."""
import json
import subprocess
import time
import unittest
from pathlib import Path

from program import ask_all, command, run
from proving import CORNERED, DRAWN, KINGS, WON, ProvingCase
from ranks import run_two_ranks

SMALL_JOBS = ("--pieces", 4, "--job-nodes", 100)


class Campaigns(ProvingCase):
    def campaign(self, fen, *words, **options):
        return self.ask("campaign", "run", "--fen", fen, *SMALL_JOBS, *words, **options)

    def folder(self):
        (folder,) = (self.home / "proofs" / "campaigns").iterdir()
        return folder

    def test_many_jobs_make_one_proof(self):
        for fen, verdict in ((WON, "loss"), (DRAWN, "draw"), (CORNERED, "win")):
            answer = self.campaign(fen, "--threads", 3, "--out", self.home / "all.txt")
            self.assertEqual((answer["verdict"], answer["workers"]), (verdict, 3))
            self.assertGreater(answer["jobs"], 0 if fen == CORNERED else 3)
            checked = self.ask("check-proof", self.home / "all.txt")
            self.assertEqual((checked["fen"], checked["verdict"]), (fen, verdict))

    def test_the_manifest_is_checked_job_by_job(self):
        for fen, verdict in ((WON, "loss"), (DRAWN, "draw")):
            answer = self.campaign(fen, "--threads", 1)
            checked = self.ask("check-proof", answer["manifest"], "--save", self.home / "one.txt")
            self.assertEqual((checked["fen"], checked["verdict"]), (fen, verdict))
            self.assertGreater(Path(answer["manifest"]).read_text().count(" job "), 3)
            self.assertNotIn(" job ", (self.home / "one.txt").read_text())
            self.assertEqual(self.ask("check-proof", self.home / "one.txt")["verdict"], verdict)

    def test_workers_pause_together_while_their_table_grows(self):
        answer = self.ask("campaign", "run", "--pieces", 4, "--threads", 3, "--memory", 32,
                          "--nodes", 400000, "--job-nodes", 50000)
        self.assertEqual(answer["verdict"], "unknown")
        self.assertGreaterEqual(answer["nodes"], 400000)

    def test_two_ranks_share_the_jobs(self):
        out = self.home / "all.proof"
        answer = json.loads(run_two_ranks(*command(
            "campaign", "run", "--fen", WON, *SMALL_JOBS, "--out", out, "--json"), env=self.env))
        self.assertEqual((answer["verdict"], answer["workers"]), ("loss", 2))
        self.assertTrue(self.ask("check-proof", out)["valid"])

    def test_a_finished_job_is_not_done_again(self):
        first = self.campaign(WON, "--nodes", 1)
        self.assertEqual(first["verdict"], "unknown")
        # With several workers, the tree may grow again in another order and want a new leaf.
        second = self.campaign(WON, "--threads", 1)
        self.assertEqual(second["total_jobs"], first["jobs"] + second["jobs"])
        third = self.campaign(WON, "--threads", 1)
        self.assertEqual((third["verdict"], third["jobs"]), ("loss", 0))

    def test_a_damaged_job_is_done_again(self):
        self.campaign(WON, "--threads", 1)
        for path in self.folder().glob("*.proof"):
            path.write_bytes(path.read_bytes()[:-1])
        answer = self.campaign(WON)
        self.assertEqual(answer["verdict"], "loss")
        self.assertGreater(answer["jobs"], 0)

    def test_killing_the_manager_loses_only_the_jobs_under_way(self):
        words = ("campaign", "run", "--pieces", 4, "--job-nodes", 5000)
        with subprocess.Popen(command(*words), env=self.env) as manager:
            while manager.poll() is None and not any(
                    path.read_text().count(" open ") > 3
                    for path in self.home.glob("proofs/*/*/ledger")):
                time.sleep(0.02)
            refusal = run(*words, "--nodes", 1, env=self.env, status=1)
            manager.kill()
        self.assertIn("in use", refusal.stderr)
        ledger = self.folder() / "ledger"
        with ledger.open("a") as cut_short:
            cut_short.write("B:W21,22")
        done = sum(" guess " not in line for line in ledger.read_text().splitlines()[1:-1])
        for _ in range(2):
            answer = self.ask(*words, "--nodes", 1)
            self.assertEqual(answer["total_jobs"] - answer["jobs"], done)
            done = answer["total_jobs"]


class Manifests(ProvingCase):
    """Manifests made from a plain proof, by leaving each reply at its root to a job."""

    def write(self, fen, claim, *words):
        lines = [f"spearhit-manifest 1 pool {fen} {claim} 4"]
        for number, move in enumerate(self.ask("moves", "--fen", fen)["moves"]):
            self.prove(move["fen"], "--out", self.home / f"{number}.proof", *words)
            lines.append(f"{move['fen']} job {number}.proof")
        return lines

    def examine(self, lines, *words, status=1):
        (self.home / "top.txt").write_text("\n".join(lines))
        return self.ask("check-proof", self.home / "top.txt", *words, status=status)

    def test_a_job_must_prove_its_place(self):
        lines = self.write(WON, "black wins")
        self.assertEqual(self.examine(lines, status=0)["claim"], "black wins")
        self.assertEqual(self.examine(lines[:-1])["flaw"], "missing move")
        heading, first, *rest = lines
        for changed, cause in [
                ([heading, first.replace("0.proof", "1.proof")], "does not prove"),
                ([heading.replace("black", "white"), first], "missing move"),
                ([heading, first.replace("0.proof", "lost.proof")], "lost.proof"),
                ([heading, first.replace("0.proof", "../0.proof")], "own folder"),
                ([heading, first.replace("0.proof", "top.txt")], "does not prove"),
                ([heading, first, first.replace("0.proof", "1.proof")], "another job"),
                ([heading.replace(" 1 ", " 2 "), first], "version")]:
            self.assertIn(cause, self.examine(changed + rest)["error"])

    def test_a_flaw_in_a_job_is_found_and_named(self):
        heading, first, *rest = self.write(WON, "black wins")
        self.ask("check-proof", self.home / "0.proof", "--save", self.home / "0.txt")
        (self.home / "0.txt").write_text((self.home / "0.txt").read_text().splitlines()[0])
        answer = self.examine([heading, first.replace("0.proof", "0.txt"), *rest])
        self.assertEqual(answer["flaw"], "missing move")
        self.assertIn("0.txt", answer["error"])

    def test_the_count_of_kings_moves_runs_on_into_a_job(self):
        whole = self.home / "whole.txt"
        self.prove(KINGS, "--out", whole)
        heading, *lines = whole.read_text().splitlines()
        given = dict(line.split() for line in lines)
        top = [heading.replace("-proof", "-manifest"), *lines]
        replies = [move["fen"] for move in self.ask("moves", "--fen", KINGS)["moves"]]
        jobs = {move["fen"] for reply in ask_all("moves", "--fen", "-", stdin="\n".join(replies))
                for move in reply["moves"] if given.get(reply["fen"], move["move"]) == move["move"]}
        for number, fen in enumerate(jobs):
            (self.home / f"{number}.txt").write_text(
                "\n".join([heading.replace(KINGS, fen), *lines]))
            top.append(f"{fen} job {number}.txt")
        self.assertEqual(self.examine(top, status=0)["king_moves"],
                         self.ask("check-proof", whole)["king_moves"])
        self.assertFalse(self.examine(top, "--king-moves", 1)["valid"])


class Inquiries(ProvingCase):
    def test_a_book_is_proved_refuted_and_walked_back(self):
        chart = self.home / "mine.chart"
        chart.write_text('chart: Mine\n[FEN "W:W22,23,24:B10,11,12"]\n'
                         "Slip | 1... 23-19 2. 11-16 | BW\nWrong | 1... 23-19 | Draw\n"
                         "Vague | 1... 23-18 | Even\n"
                         "chart: Start\nHard | 1. 11-15 | WW\n")
        words = ("book", "prove", "--book", chart, "--pieces", 4,
                 "--audit", self.home / "audit.tsv")
        lines = ask_all(*words, "--nodes", 200000, env=self.env)
        self.assertEqual([(line["variation"], line["audit"]) for line in lines],
                         [("Slip", "proved"), ("Wrong", "refuted"), ("Hard", "open")])
        self.assertEqual((lines[0]["won_after"], lines[0]["losing_move"]), (["23-19"], True))
        self.assertEqual(ask_all(*words, "--nodes", 1, env=self.env), lines)
        record = (self.home / "audit.tsv").read_text().splitlines()[3].split("\t")
        repeated = self.ask(*record[-1].split()[1:])
        self.assertEqual((repeated["verdict"], str(repeated["nodes"])), ("loss", record[7]))

    def test_a_survey_tells_proofs_from_estimates(self):
        words = ("campaign", "survey", "--pieces", 4, "--nodes")
        opening = ask_all(*words, 100, env=self.env)
        self.assertEqual((len(opening), {line["status"] for line in opening}), (49, {"estimated"}))
        ending = ask_all(*words, 10**7, "--fen", WON, "--plies", 1, env=self.env)
        self.assertEqual({(line["status"], line["verdict"]) for line in ending},
                         {("proved", "win")})


if __name__ == "__main__":
    unittest.main()
