#!/usr/bin/env python3
"""With the tables limited to four pieces, the prover never contradicts the larger ones, and settles
the won positions.

Usage: prover.py [POSITIONS [NODES]]

It builds the five-piece tables, and uses six-piece positions too if the home has those. A drawn
position gets a short search. Every won one must be settled within NODES.
"""
import json
import os
import random
import subprocess
import sys
from typing import Any

WIN_NODES = 2_000_000_000
DRAW_NODES = 20_000
ORDER = ["loss", "draw", "win"]


def ask(fens: list[str], *words: object) -> list[dict[str, Any]]:
    done = subprocess.run([os.environ["SPEARHIT"], *map(str, words), "--fen", "-", "--json"],
                          input="\n".join(fens), stdout=subprocess.PIPE, text=True, check=True)
    return [json.loads(line) for line in done.stdout.splitlines()]


def random_fen(chance: random.Random, pieces: int) -> str:
    squares = chance.sample(range(1, 33), pieces)
    split = chance.randint(1, pieces - 1)

    def listed(own: list[int], king_row: range) -> str:
        return ",".join("K" * (square in king_row or chance.random() < 0.3) + str(square)
                        for square in own)

    return (f"{chance.choice('BW')}:W{listed(squares[:split], range(1, 5))}"
            f":B{listed(squares[split:], range(29, 33))}")


def checked_answers(truths: list[dict[str, Any]], nodes: int) -> list[dict[str, Any]]:
    answers = ask([truth["fen"] for truth in truths], "prove", "--pieces", 4, "--nodes", nodes,
                  "--fresh")
    for truth, answer in zip(truths, answers, strict=True):
        if not (ORDER.index(answer["at_least"]) <= ORDER.index(truth["verdict"])
                <= ORDER.index(answer["at_most"])):
            sys.exit(f"the tables say {truth['verdict']}, but the prover says {answer}")
    return answers


def unsettled(answers: list[dict[str, Any]]) -> list[str]:
    return [answer["fen"] for answer in answers if answer["verdict"] == "unknown"]


def main() -> None:
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 2000
    nodes = int(sys.argv[2]) if len(sys.argv) > 2 else WIN_NODES
    sizes = [5, 6]
    if ask(["B:W21,22,23:B1,2,3"], "analyze", "--depth", 1)[0]["verdict"] == "unknown":
        sizes = [5]
        subprocess.run([os.environ["SPEARHIT"], "endgame", "build", "--pieces", "5"], check=True)
    chance = random.Random(8)
    truths = ask([random_fen(chance, chance.choice(sizes)) for _ in range(count)],
                 "endgame", "probe")
    drawn = [truth for truth in truths if truth["verdict"] == "draw"]
    won = [truth for truth in truths if truth["verdict"] != "draw"]
    open_draws = unsettled(checked_answers(drawn, DRAW_NODES))
    wins = checked_answers(won, nodes)
    open_wins = unsettled(wins)
    print(f"{sizes} pieces, no contradiction; settled {len(won) - len(open_wins)} of {len(won)} "
          f"wins and {len(drawn) - len(open_draws)} of {len(drawn)} draws")
    dear = [win for win in wins if win["nodes"] > 1_000_000]
    print(f"{len(dear)} wins took over a million nodes. The dearest:")
    for win in sorted(dear, key=lambda win: -int(win["nodes"]))[:3]:
        print(f"  {win['fen']}: {win['nodes']} nodes, {win['seconds']:.0f} s")
    if open_wins:
        sys.exit("not settled: " + " ".join(open_wins))


if __name__ == "__main__":
    main()
