#!/usr/bin/env python3
"""Arranges a PDN file of puzzles: the easiest first, mixed within a grade, no solution twice."""
import re
import sys
import zlib


def tag(game: str, name: str) -> str:
    return game.split(f'[{name} "', 1)[1].split('"', 1)[0]


def moves(game: str) -> tuple[str, ...]:
    return tuple(re.findall(r"\d+(?:[-x]\d+)+", re.sub(r"\[.*\]|\{[^}]*\}", "", game)))


def main() -> None:
    games = re.split(r"(?m)^(?=\[Event )", sys.stdin.read())[1:]
    distinct = {moves(game): game for game in games}.values()
    sys.stdout.writelines(sorted(
        distinct, key=lambda game: (tag(game, "Grade"), zlib.crc32(tag(game, "FEN").encode()))))


if __name__ == "__main__":
    main()
