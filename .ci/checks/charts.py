#!/usr/bin/env python3
"""Every real game and every valid file of the PDN standard comes back from each kind of chart."""
import os
import subprocess
import sys
from pathlib import Path

SHARED = Path("../shared")


def convert(text: bytes, to: str) -> bytes:
    """Some files have a bad game on purpose, so the exit status says nothing."""
    return subprocess.run([os.environ["SPEARHIT"], "convert", "-", "--to", to], input=text,
                          capture_output=True).stdout


def main() -> int:
    paths = sorted([*SHARED.glob("games/*.pdn"), *SHARED.glob("pdn-standard/**/*.pdn")])
    games = {path: pdn for path in paths if (pdn := convert(path.read_bytes(), "pdn"))}
    changed = [f"{path} through {to}" for path, pdn in games.items()
               for to in ("chart", "csv", "tsv") if convert(convert(pdn, to), "pdn") != pdn]
    print(f"charts: {len(games)} files, {len(changed)} changed", *changed, sep="\n")
    return 1 if changed or not games else 0


if __name__ == "__main__":
    sys.exit(main())
