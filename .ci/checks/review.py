#!/usr/bin/env python3
"""Checks that a whole tournament is annotated unharmed, and that the blame falls on the losers."""
import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

GAMES = Path("../shared/games/ussr1947.pdn")
GAME_COUNT = 153
EFFORT = ("--nodes", "5000", "--threads", "2", "--hash", "4")


def run(text: bytes, *words: str) -> bytes:
    return subprocess.run([os.environ["SPEARHIT"], words[0], "-", *words[1:]], input=text,
                          check=True, stdout=subprocess.PIPE).stdout


def ask(text: bytes, *words: str) -> list[Any]:
    return [json.loads(line) for line in run(text, *words, "--json").splitlines()]


def main() -> int:
    original = GAMES.read_bytes()
    before = ask(original, "convert")
    after = ask(run(original, "review", *EFFORT), "convert")
    kept = sum(old["moves"] == new["moves"] and old["tags"].items() <= new["tags"].items()
               for old, new in zip(before, after, strict=True))
    won = [game for game in ask(original, "review", *EFFORT)
           if game["result"] in ("black", "white")]
    by_winner = [move["side"] == game["result"] for game in won for move in game["moves"]
                 if "?" in move["mark"]]
    winners, losers = by_winner.count(True), by_winner.count(False)
    print(f"{kept} of {GAME_COUNT} games annotated with their moves and tags kept")
    print(f"in {len(won)} won games, {losers} faults by the losers and {winners} by the winners")
    return 0 if kept == GAME_COUNT and losers > max(2 * winners, len(won) // 2) else 1


if __name__ == "__main__":
    sys.exit(main())
