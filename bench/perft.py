#!/usr/bin/env python3
"""Pool perft from the start on one thread, beside a peer's.

The peer's command gets the depth as its last word, and prints {"nodes": N, "seconds": S}.
"""
import argparse
import json
import os
import shlex
import subprocess
import sys


def count(command: list[str], depth: int) -> tuple[int, float]:
    output = subprocess.run([*command, str(depth)], stdout=subprocess.PIPE, check=True).stdout
    answer = json.loads(output)
    return answer["nodes"], answer["seconds"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peer", help="the peer's command")
    parser.add_argument("--program", default=os.environ.get("SPEARHIT", "build/spearhit"))
    parser.add_argument("--depth", type=int, default=11)
    parser.add_argument("--runs", type=int, default=5, help="of each, in turn; the best counts")
    options = parser.parse_args()

    commands = [[options.program, "perft", "--json"], shlex.split(options.peer)]
    runs = [[count(command, options.depth) for command in commands] for _ in range(options.runs)]
    counts = {leaves for run in runs for leaves, _ in run}
    if len(counts) > 1:
        sys.exit(f"the counts differ: {sorted(counts)}")
    leaves = counts.pop()
    ours, peer = (leaves / min(run[side][1] for run in runs) / 1e6 for side in (0, 1))
    print(f"perft {options.depth}: {leaves} leaves")
    print(f"Spearhit {ours:7.1f} million leaves/s")
    print(f"peer     {peer:7.1f} million leaves/s")
    print(f"ratio    {ours / peer:7.2f}")


if __name__ == "__main__":
    main()
