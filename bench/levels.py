#!/usr/bin/env python3
"""The Elo between each playing level and the one below. No limit is a time, so a run repeats."""
import argparse
import json
import os
import shlex
import subprocess

FULL_STRENGTH = 10


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", type=int, nargs="*", default=range(2, FULL_STRENGTH + 1))
    parser.add_argument("--program", default=os.environ.get("SPEARHIT", "build/spearhit"))
    parser.add_argument("--games", type=int, default=40, help="for each step")
    parser.add_argument("--nodes", type=int, default=100000, help="a move, at full strength")
    options = parser.parse_args()

    engine = shlex.join([options.program, "hub", "--hash", "8", "--pieces", "4"])
    print("level   won  lost drawn   Elo over the one below   nodes a move")
    for level in options.levels:
        nodes = f"nodes={options.nodes}" if level == FULL_STRENGTH else ""
        output = subprocess.run(
            [options.program, "match", "--json", "--quiet", "--engine", engine, "--engine", engine,
             "--games", str(options.games), "--depth", "30", "--first", f"level={level} {nodes}",
             "--second", f"level={level - 1}"], stdout=subprocess.PIPE, check=True).stdout
        score = json.loads(output.splitlines()[-1])
        print(f"{level:5} {score['wins']:5} {score['losses']:5} {score['draws']:5} "
              f"{score['elo']:+17.0f} ± {score['margin']:<4.0f} "
              f"{score['engines'][0]['nodes']:14.0f}", flush=True)


if __name__ == "__main__":
    main()
