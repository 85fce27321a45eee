#!/usr/bin/env python3
"""Reading PDN: time in proportion to the file, and memory that does not grow with it.

Usage: bench/reading.py [PROGRAM]
"""
import json
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

SIZES = [1_000, 10_000, 100_000]
DISTINCT_GAMES = 100
MOST_PLIES = 70

Cost = tuple[float, float]  # processor seconds, peak megabytes
Line = list[dict[str, str]]  # each move as `moves` gives it


def random_lines(program: str, count: int, plies: int) -> list[Line]:
    """Plays seeded games side by side, so that each ply costs one run of the program."""
    chance = random.Random(1)
    lines: list[Line] = [[] for _ in range(count)]
    for _ in range(plies):
        fens = "\n".join(line[-1]["fen"] if line else "B:W21-32:B1-12" for line in lines)
        answers = subprocess.run([program, "moves", "--json", "--fen", "-"], input=fens,
                                 text=True, capture_output=True, check=True).stdout.splitlines()
        for line, answer in zip(lines, answers):
            if moves := json.loads(answer)["moves"]:
                line.append(chance.choice(moves))
    return lines


def numbered(line: Line, remark: str = " ") -> str:
    return "".join(("" if ply % 2 else f"{ply // 2 + 1}. ") + move["short"]
                   + (remark if ply % 12 == 11 else " ") for ply, move in enumerate(line))


def random_games(program: str) -> str:
    return "".join(f'[Event "Benchmark"]\n[Round "{number}"]\n[GameType "23"]\n\n'
                   + numbered(line, " {a remark}\n") + "*\n\n"
                   for number, line in enumerate(random_lines(program, DISTINCT_GAMES, MOST_PLIES)))


def peak_kilobytes(process: int) -> int:
    """The rusage figure would include this script's own memory, from before the exec."""
    for line in Path(f"/proc/{process}/status").read_text().splitlines():
        if line.startswith("VmHWM:"):
            return int(line.split()[1])
    return 0


def cost_of(process: int, peak: int) -> Cost:
    _, status, usage = os.wait4(process, 0)
    if status:
        sys.exit("the program failed")
    return usage.ru_utime + usage.ru_stime, peak / 1024


def convert(program: str, text: str, form: str) -> Cost:
    with tempfile.NamedTemporaryFile("w") as file:
        file.write(text)
        file.flush()
        with subprocess.Popen([program, "convert", file.name, "--to", form],
                              bufsize=0, stdout=subprocess.PIPE) as child:
            assert child.stdout
            peak = 0
            while child.stdout.read(1 << 14):
                peak = max(peak, peak_kilobytes(child.pid))
            return cost_of(child.pid, peak)


def main() -> None:
    program = sys.argv[1] if len(sys.argv) > 1 else os.environ.get("SPEARHIT", "build/spearhit")
    sample = random_games(program)
    print("  games  file MB  seconds  games/s  peak MB  time a game, memory: ratios to the first")
    baseline = None
    for games in SIZES:
        text = sample * (games // DISTINCT_GAMES)
        seconds, memory = convert(program, text, "pdn")
        baseline = baseline or (seconds / games, memory)
        print(f"{games:7} {len(text) / 2**20:8.1f} {seconds:8.2f} {games / seconds:8.0f} "
              f"{memory:8.1f}  {seconds / games / baseline[0]:.2f}, {memory / baseline[1]:.2f}")


if __name__ == "__main__":
    main()
