#!/usr/bin/env python3
"""Search speed: one thread beside a Hub peer, and two threads beside one.

Each search starts with an empty hash table of the same size, and uses no endgame tables.
"""
import argparse
import os
import shlex
import subprocess
import time
from dataclasses import dataclass

# An opening, a middle game and a late position from each of four games.
POSITIONS = [
    "Bbbbbebebbeebbbeeeewewwewweewwwww",
    "Bebebbbeebeebebeeeeeeweeweewwwwew",
    "Weeeebebeeebbbeeebewweeweeweeweew",
    "Wbbbbeebbbbbbbbeeeewwwwwewwwewwww",
    "Bbbbbebebebebeeeeewwewewweeeewwew",
    "Wbeebeeeebbbbebeeewewwwwweeeeweee",
    "Wbbbbbbebebebbeeeeeebwwwwwwwewwww",
    "Bbebbebebbeewebeeewebweweeeweweww",
    "Weebbebeeeebweebeeeebweweeewweewe",
    "Bbbbbebebbeebbbeeeewewwewweewwwww",
    "Webebbeeebbbbbbbeeewwwwwwweewwwee",
    "Webbebeeeeeeebebeeeebeweeweewwewe",
]


@dataclass
class Search:
    nodes: int
    depth: int
    seconds: float


class Engine:
    def __init__(self, command: list[str], **parameters: object) -> None:
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                        text=True)
        self.ask("hub", "wait")
        settings = [f"set-param name={name} value={value}\n" for name, value in parameters.items()]
        self.ask("".join(settings) + "init", "ready")

    def ask(self, lines: str, answer: str) -> dict[str, str]:
        """Returns the last value of each argument heard before the answer."""
        assert self.process.stdin and self.process.stdout
        print(lines, file=self.process.stdin, flush=True)
        heard: list[str] = []
        for line in self.process.stdout:
            if line.split()[:1] == [answer]:
                return dict(word.split("=", 1) for word in heard if "=" in word)
            heard += line.split()
        raise SystemExit(f"{self.process.args!r} ended before it said {answer}")

    def search(self, position: str, level: str) -> Search:
        self.ask(f"new-game\npos pos={position}\nlevel {level}\nping", "pong")
        started = time.perf_counter()
        info = self.ask("go think", "done")
        return Search(int(info["nodes"]), int(info["depth"]), time.perf_counter() - started)


def speed(searches: list[Search]) -> float:
    return sum(each.nodes for each in searches) / sum(each.seconds for each in searches) / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peer", nargs="?", help="the command of a Hub engine that plays pool")
    parser.add_argument("--program", default=os.environ.get("SPEARHIT", "build/spearhit"))
    parser.add_argument("--time", type=float, default=0.4, help="seconds for each search")
    parser.add_argument("--hash", type=int, default=16, help="megabytes")
    options = parser.parse_args()

    engines = [Engine([options.program, "hub"], hash=options.hash, tables=0, threads=threads)
               for threads in (1, 2)]
    if options.peer:
        engines.append(Engine(shlex.split(options.peer), variant="pool", hash=options.hash))
    timed: list[list[Search]] = [[] for _ in engines]
    to_depth = [0.0, 0.0]
    for position in POSITIONS:
        for engine, searches in zip(engines, timed):
            searches.append(engine.search(position, f"move-time={options.time}"))
        for side in 0, 1:
            to_depth[side] += engines[side].search(position, f"depth={timed[0][-1].depth}").seconds
    for engine in engines:
        engine.process.communicate("quit\n")

    speeds = [speed(searches) for searches in timed]
    for name, figure in zip(["one thread", "two threads", "peer"], speeds):
        print(f"{name:12}{figure:6.2f} million nodes/s")
    if options.peer:
        print(f"one thread to the peer:  {speeds[0] / speeds[2]:.2f} times the nodes")
    print(f"two threads to one:      {speeds[1] / speeds[0]:.2f} times the nodes")
    print(f"to the same depths:      {to_depth[0] / to_depth[1]:.2f} times as fast "
          f"({to_depth[1]:.2f} s against {to_depth[0]:.2f} s)")


if __name__ == "__main__":
    main()
