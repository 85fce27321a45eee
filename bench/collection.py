#!/usr/bin/env python3
"""The collection at two sizes: import against `convert`, and searches against each other.

Times are processor seconds of a whole command, the start of the program included.
Usage: bench/collection.py [BUILD [SMALL LARGE]], after building the target bench_made_games.
"""
import os
import subprocess
import sys
import tempfile
from pathlib import Path

REPEATS = 21
PAGE = ("find", "--limit", "50")
SEARCHES = [("explore",), ("explore", "--moves", "11-15 22-18"),
            ("explore", "--player", "Player 7", "--side", "black"),
            PAGE, (*PAGE, "--moves", "11-15"), (*PAGE, "--player", "Player 7"),
            (*PAGE, "--event", "Open 7"), (*PAGE, "--year", "1960", "--result", "draw"),
            (*PAGE, "--material", "2,1,2,0"), (*PAGE, "--opening", "Bristol")]


def cost(command: list[str | Path], home: Path) -> tuple[float, float]:
    """Seconds, and peak megabytes."""
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL,
                             env={**os.environ, "SPEARHIT_HOME": str(home)})
    _, child.returncode, usage = os.wait4(child.pid, 0)
    if child.returncode:
        sys.exit(f"{command} failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def measure_import(build: Path, games: int, home: Path) -> float:
    """Returns the time that reading the file takes."""
    home.mkdir()
    file = home / "games.pdn"
    with open(file, "wb") as out:
        subprocess.run([build / "bench_made_games", str(games)], stdout=out, check=True)
    reading, _ = cost([build / "spearhit", "convert", file], home)
    seconds, memory = cost([build / "spearhit", "games", "import", file], home)
    pdn, stored = file.stat().st_size, (home / "games.sqlite").stat().st_size
    print(f"{games} games, {pdn / 1e6:.1f} MB: convert {reading:.2f} s; import {seconds:.2f} s "
          f"({seconds / reading:.1f} times) in {memory:.0f} MB; "
          f"database {stored / 1e6:.1f} MB ({stored / pdn:.1f} times)")
    return reading


def main() -> None:
    build = Path(sys.argv[1] if len(sys.argv) > 1 else "build")
    sizes = [int(size) for size in sys.argv[2:4]] or [10_000, 100_000]
    with tempfile.TemporaryDirectory() as folder:
        homes = [Path(folder, name) for name in ("small", "large")]
        _, reading = (measure_import(build, size, home) for size, home in zip(sizes, homes))
        print("small ms  large ms  ratio  of reading the large file")
        for search in SEARCHES:
            command: list[str | Path] = [build / "spearhit", "games", *search, "--json"]
            runs = [[cost(command, home)[0] for home in homes] for _ in range(REPEATS)]
            small, large = (sorted(times)[REPEATS // 2] for times in zip(*runs))
            print(f"{1000 * small:8.1f} {1000 * large:9.1f} {large / small:6.2f}  "
                  f"1/{reading / large:<5.0f} {' '.join(search)}")


if __name__ == "__main__":
    main()
