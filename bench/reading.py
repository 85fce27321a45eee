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


def random_games(program: str) -> str:
    """Plays seeded games side by side, so that each ply costs one run of the program."""
    chance = random.Random(1)
    fens = ["B:W21-32:B1-12"] * DISTINCT_GAMES
    games = [f'[Event "Benchmark"]\n[Round "{n}"]\n[GameType "23"]\n\n' for n in range(len(fens))]
    for ply in range(MOST_PLIES):
        answers = subprocess.run([program, "moves", "--json", "--fen", "-"], input="\n".join(fens),
                                 text=True, capture_output=True, check=True).stdout.splitlines()
        for index, answer in enumerate(answers):
            if moves := json.loads(answer)["moves"]:
                move = chance.choice(moves)
                fens[index] = move["fen"]
                games[index] += "" if ply % 2 else f"{ply // 2 + 1}. "
                games[index] += move["short"] + (" {a remark}\n" if ply % 12 == 11 else " ")
    return "".join(game + "*\n\n" for game in games)


def peak_kilobytes(process: int) -> int:
    """The rusage figure would include this script's own memory, from before the exec."""
    for line in Path(f"/proc/{process}/status").read_text().splitlines():
        if line.startswith("VmHWM:"):
            return int(line.split()[1])
    return 0


def measure(program: str, path: Path) -> tuple[float, float]:
    """The processor seconds and peak megabytes taken to read the file and write it as PDN."""
    with subprocess.Popen([program, "convert", path], stdout=subprocess.PIPE) as child:
        assert child.stdout
        peak = 0
        while child.stdout.read(1 << 17):
            peak = max(peak, peak_kilobytes(child.pid))
        _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"{program} refused the games")
    return usage.ru_utime + usage.ru_stime, peak / 1024


def main() -> None:
    program = sys.argv[1] if len(sys.argv) > 1 else os.environ.get("SPEARHIT", "build/spearhit")
    sample = random_games(program)
    print("  games  file MB  seconds  games/s  peak MB  time a game, memory: ratios to the first")
    baseline = None
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "games.pdn"
        for games in SIZES:
            path.write_text(sample * (games // DISTINCT_GAMES))
            seconds, memory = measure(program, path)
            baseline = baseline or (seconds / games, memory)
            print(f"{games:7} {path.stat().st_size / 2**20:8.1f} {seconds:8.2f} "
                  f"{games / seconds:8.0f} {memory:8.1f}  "
                  f"{seconds / games / baseline[0]:.2f}, {memory / baseline[1]:.2f}")


if __name__ == "__main__":
    main()
