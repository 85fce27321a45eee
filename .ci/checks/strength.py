#!/usr/bin/env python3
"""At fixed nodes the engine must crush the weakest levels, and each must beat the one below."""
import json
import os
import shlex
import subprocess
import sys

PROGRAM = os.environ["SPEARHIT"]
ENGINE = shlex.join([PROGRAM, "hub", "--hash", "1", "--pieces", "0"])
# The rules, the two levels, the games, and the least and most that the first may score.
MATCHES = [("pool", 10, 1, 40, 0.95, 1), ("pool", 10, 2, 40, 0.95, 1), ("pool", 10, 3, 40, 0.9, 1),
           ("russian", 10, 3, 40, 0.85, 1), ("brazilian", 10, 3, 40, 0.85, 1),
           ("pool", 2, 1, 200, 0.6, 0.85), ("pool", 3, 2, 200, 0.6, 0.85)]


def holds(rules: str, level: int, other: int, games: int, least: float, most: float) -> bool:
    output = subprocess.run(
        [PROGRAM, "match", "--json", "--engine", ENGINE, "--engine", ENGINE, "--rules", rules,
         "--games", str(games), "--nodes", "5000", "--first", f"level={level}", "--second",
         f"level={other}"], stdout=subprocess.PIPE, check=True).stdout
    result = json.loads(output.splitlines()[-1])
    forfeits = sum(engine["forfeits"] for engine in result["engines"])
    print(f"{rules}: level {level} scores {result['score']:.2f} against level {other}, "
          f"wanted {least} to {most}; forfeits: {forfeits}")
    return bool(least <= result["score"] <= most and not forfeits)


if __name__ == "__main__":
    sys.exit(0 if all([holds(*match) for match in MATCHES]) else 1)
