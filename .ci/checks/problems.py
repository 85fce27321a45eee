#!/usr/bin/env python3
"""On 500 seeded positions in the tables, `problem` must give the tables' winning first moves, pass
the tables' own solution, and catch a spoilt one at the move where it is spoilt.

Usage: problems.py [PIECES], where more than the default of 4 needs those tables.
"""
import json
import os
import random
import subprocess
import sys
from pathlib import Path
from typing import Any, NamedTuple

os.environ["SPEARHIT_LIBRARY"] = str(Path(os.environ["SPEARHIT"]).parent / "libspearhit.so")
sys.path.insert(0, "bindings/python")
import spearhit  # noqa: E402

POSITIONS = 500
LONGEST = 9  # moves in a solution
PIECES = int(sys.argv[1]) if sys.argv[1:] else 4
rng = random.Random(20)
session = spearhit.Session()


class Solved(NamedTuple):
    fen: str
    line: list[str]  # best play
    duals: dict[int, set[str]]  # the other winning moves, by the index of the solver's move
    spoilt: list[str]  # the same up to a move that does not win, and then any two moves
    spoilt_at: int


def random_position() -> str:
    squares = rng.sample(range(1, 33), PIECES)
    whites = rng.randrange(1, PIECES)

    def listed(own: list[int], far_row: range) -> str:
        return ",".join("K" * (square in far_row or rng.random() < 0.25) + str(square)
                        for square in own)

    return (f"{rng.choice('BW')}:W{listed(squares[:whites], range(1, 5))}"
            f":B{listed(squares[whites:], range(29, 33))}")


def ranked(fen: str, line: list[str]) -> list[tuple[str, bool]]:
    """Each move, best first, and whether the tables say that it wins."""
    (answer,) = session.ask("endgame probe", fen=fen, moves=" ".join(line))
    return [(entry["move"], entry["verdict"] == "win") for entry in answer["moves"]]


def solve(fen: str) -> Solved | None:
    """None unless the position is won, and the winner can go wrong."""
    line: list[str] = []
    duals, slips = {}, []
    while len(line) < LONGEST and (moves := ranked(fen, line)):
        if len(line) % 2 == 0:
            if not moves[0][1]:
                return None
            duals[len(line)] = {move for move, wins in moves[1:] if wins}
            slips += [[*line, move] for move, wins in moves if not wins]
        line.append(moves[0][0])
    if not slips:
        return None
    spoilt = rng.choice(slips)
    spoilt_at = len(spoilt) - 1
    while len(spoilt) < spoilt_at + 3 and (moves := ranked(fen, spoilt)):
        spoilt.append(rng.choice(moves)[0])
    return Solved(fen, line, duals, spoilt, spoilt_at)


def check(text: str, *words: str) -> list[Any]:
    done = subprocess.run([os.environ["SPEARHIT"], "problem", *words, "--hash", "1", "--json"],
                          input=text, text=True, check=True, stdout=subprocess.PIPE)
    return [json.loads(line) for line in done.stdout.splitlines()]


def check_lines(problems: list[tuple[str, list[str]]]) -> list[Any]:
    return check("".join(f'[GameType "23"]\n[FEN "{fen}"]\n{" ".join(line)} *\n\n'
                         for fen, line in problems), "-")


def has_right_keys(fen: str, answer: Any) -> bool:
    keys = sorted(move for move, wins in ranked(fen, []) if wins)
    verdict = session.ask("endgame probe", fen=fen)[0]["verdict"]
    return ((sorted(answer["keys"]), answer["verdict"], answer["sound"], answer["keys_exact"])
            == (keys, verdict, len(keys) == 1, True))


def has_right_duals(solved: Solved, answer: Any) -> bool:
    """A last capture may end anywhere, so the last move is left out."""
    last = max(len(solved.line) - 1, 1)
    named = {flaw["index"]: set(flaw["moves"]) for flaw in answer["flaws"] if flaw["index"] < last}
    return (all(flaw["kind"] == "dual" for flaw in answer["flaws"]) and answer["exact"] and
            named == {at: moves for at, moves in solved.duals.items() if moves and at < last})


def is_caught(solved: Solved, answer: Any) -> bool:
    spoilers = [flaw["index"] for flaw in answer["flaws"] if flaw["kind"] == "spoils"]
    reply = solved.spoilt[:solved.spoilt_at + 2]
    let_off = len(reply) == solved.spoilt_at + 2 and any(
        wins for _, wins in ranked(solved.fen, reply))
    missed = [flaw["index"] for flaw in answer["flaws"] if flaw["kind"] == "missed-defence"]
    return (spoilers == [solved.spoilt_at] and missed == [solved.spoilt_at + 1] * let_off
            and not answer["sound"] and answer["exact"])


def count(what: str, cases: list[Any], answers: list[Any], is_right: Any) -> bool:
    wrong = [case for case, answer in zip(cases, answers, strict=True)
             if not is_right(case, answer)]
    print(f"{len(cases) - len(wrong)} of {len(cases)} {what}", *wrong[:5], sep="\n")
    return not wrong


def main() -> int:
    fens = [random_position() for _ in range(POSITIONS)]
    won: list[Solved] = []
    while len(won) < POSITIONS:
        won += filter(None, [solve(random_position())])
    passed = [count("positions have the tables' verdict and keys", fens,
                    check("\n".join(fens), "--fen", "-"), has_right_keys),
              count("solutions have the tables' second ways and no other flaw", won,
                    check_lines([(each.fen, each.line) for each in won]), has_right_duals),
              count("spoilt solutions are caught at that move, with any missed defence", won,
                    check_lines([(each.fen, each.spoilt) for each in won]), is_caught)]
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
