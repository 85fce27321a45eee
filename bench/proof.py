#!/usr/bin/env python3
"""The prover: checking against finding, two workers against one, and the cost of a draw.

Usage: bench/proof.py [--program PROGRAM] [--growth POSITIONS NODES]

It uses the tables in SPEARHIT_HOME, and keeps its proofs in a scratch folder. With --growth it
measures instead how the cost of an exact draw grows with the pieces: POSITIONS level positions of
each size, from seeded games, get up to NODES each.
"""
import argparse
import json
import os
import random
import statistics
import subprocess
import tempfile
from pathlib import Path
from typing import Any

# Ends of the book's lines that take some seconds each, so that reading the tables counts little.
POSITIONS = ["W:W13,14,17,21,25,27,28,29,31,32:B1,2,3,5,6,7,8,10,12,20,K30",
             "W:W10,13,19,21,23,27,30,31,32:B1,2,3,6,8,9,11,12,20,K29",
             "B:WK4,22,25,27,29,30,31,32:B1,2,3,5,7,13,20,28",
             "W:W21,23,24,27,28,29,30:B1,2,3,4,5,7,9,11,K31"]
START = "B:W21-32:B1-12"
GROWTH_SIZES = [12, 14, 16]
LEVEL_SCORE = 15
MOST_PLIES = 70

Answer = dict[str, Any]


class Program:
    def __init__(self, path: str, scratch: Path) -> None:
        self.path = path
        self.scratch = scratch

    def ask(self, *words: object, fens: list[str] | None = None) -> list[Answer]:
        """Each call has a new home, so that it gains nothing from the last."""
        with tempfile.TemporaryDirectory(dir=self.scratch) as home:
            tables = Path(os.environ.get("SPEARHIT_HOME", self.scratch)).resolve() / "tables"
            tables.mkdir(parents=True, exist_ok=True)
            (Path(home) / "tables").symlink_to(tables)
            done = subprocess.run(
                [self.path, *map(str, words), "--json", *(["--fen", "-"] if fens else [])],
                input="\n".join(fens or []), stdout=subprocess.PIPE, text=True, check=True,
                env={**os.environ, "SPEARHIT_HOME": home})
        return [json.loads(line) for line in done.stdout.splitlines()]


def total(answers: list[Answer], field: str) -> float:
    return float(sum(answer[field] for answer in answers))


def compare_checking(program: Program) -> None:
    path = program.scratch / "found.proof"
    found, checked, size = [], [], 0
    for fen in POSITIONS:
        found += program.ask("prove", "--fen", fen, "--threads", 1, "--fresh", "--out", path)
        checked += program.ask("check-proof", path)
        size += path.stat().st_size
    print(f"{found[0]['pieces']}-piece tables; {total(found, 'positions'):.0f} positions in the "
          f"proofs, {8 * size / total(found, 'positions'):.1f} bits each in the compact form")
    print(f"finding: {total(found, 'nodes'):.0f} nodes in {total(found, 'seconds'):.2f} s; "
          f"checking costs {total(checked, 'seconds') / total(found, 'seconds'):.3f} of the time "
          f"and {total(checked, 'nodes') / total(found, 'nodes'):.3f} of the nodes")


def compare_workers(name: str, one: list[Answer], two: list[Answer]) -> None:
    assert all(answer["verdict"] != "unknown" for answer in one + two)
    print(f"{name}: two workers are {total(one, 'seconds') / total(two, 'seconds'):.2f} times as "
          f"fast as one, and make {total(two, 'nodes') / total(one, 'nodes'):.2f} times the moves")


def level_positions(program: Program, count: int) -> dict[int, list[str]]:
    """The first quiet, level position of each size in games that choose among the best moves."""
    chance = random.Random(5)
    found: dict[int, list[str]] = {size: [] for size in GROWTH_SIZES}
    games = [(START, set(GROWTH_SIZES)) for _ in range(6 * count)]
    for ply in range(MOST_PLIES):
        fens = [fen for fen, _ in games]
        searches = program.ask("analyze", "--nodes", 1500, "--hash", 1, "--lines", 3, fens=fens)
        going = []
        for (fen, wanted), search, legal in zip(games, searches, program.ask("moves", fens=fens)):
            size = legal["fen"].count(",") + 2
            if not legal["moves"] or size < min(GROWTH_SIZES):
                continue
            if (size in wanted and abs(search["score"]) <= LEVEL_SCORE
                    and "x" not in search["best"] and fen not in found[size]):
                found[size].append(fen)
                wanted.remove(size)
            margin = 30 if ply < 4 else 5
            move = chance.choice([line["pv"][0] for line in search["lines"]
                                  if line["score"] >= search["score"] - margin])
            going += [(one["fen"], wanted) for one in legal["moves"] if one["move"] == move]
        games = going
        if not games:
            break
    return {size: fens[:count] for size, fens in found.items() if fens}


def measure_growth(program: Program, count: int, nodes: int) -> None:
    print("pieces  tried  drawn  won  open  median nodes  ratio  nodes for a position of a proof")
    last: float | None = None
    for size, fens in level_positions(program, count).items():
        answers = program.ask("prove", "--nodes", nodes, "--fresh", fens=fens)
        drawn = [answer for answer in answers if answer["verdict"] == "draw"]
        unknown = sum(answer["verdict"] == "unknown" for answer in answers)
        row = (f"{size:6} {len(answers):6} {len(drawn):6} "
               f"{len(answers) - len(drawn) - unknown:4} {unknown:5}")
        if len(drawn) <= unknown:
            print(f"{row}  over {nodes}", flush=True)
            last = None
            continue
        # An open position counts as dearer than any that was proved.
        median = statistics.median([answer["nodes"] for answer in drawn] + [nodes] * unknown)
        print(f"{row} {median:13.0f} {median / (last or median):6.1f} "
              f"{total(drawn, 'nodes') / total(drawn, 'positions'):6.0f}", flush=True)
        last = median


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", default=os.environ.get("SPEARHIT", "build/spearhit"))
    parser.add_argument("--growth", type=int, nargs=2, metavar=("POSITIONS", "NODES"))
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        program = Program(options.program, Path(scratch))
        if options.growth:
            measure_growth(program, *options.growth)
            return
        compare_checking(program)
        for name, words in (("prove", ["prove", "--fresh"]),
                            ("campaign", ["campaign", "run", "--job-nodes", "300000"])):
            one, two = (program.ask(*words, "--threads", threads, fens=POSITIONS)
                        for threads in (1, 2))
            compare_workers(name, one, two)


if __name__ == "__main__":
    main()
