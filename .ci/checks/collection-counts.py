#!/usr/bin/env python3
"""A collection of the real games answers as a plain scan of their files does."""
import os
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

sys.dont_write_bytecode = True
sys.path.append(".")
from tests.support import plain_collection as plain  # noqa: E402

PROGRAM = os.environ["SPEARHIT"]
FILES = sorted(Path("../shared/games").glob("*.pdn"))


def ask(*words: str, lines: list[str] | None = None) -> list[Any]:
    return plain.answers(PROGRAM, "games", *words, stdin="\n".join(lines or []).encode())


def position_faults(games: list[plain.PlainGame], *words: str) -> Iterator[str]:
    fens = sorted({fen for game in games for fen in game.fens})
    for fen, answer in zip(fens, ask("explore", *words, "--fen", "-", lines=fens), strict=True):
        if plain.comparable(answer) != plain.explore(games, fen):
            yield f"explore {words} {fen}: {answer}"


def list_faults(games: list[plain.PlainGame]) -> Iterator[str]:
    wanted: dict[tuple[str, ...], set[int]] = {}
    transposed = plain.transposed(games)
    for number, game in enumerate(games, 1):
        filters: list[tuple[str, ...]] = [
            ("--rules", game.rules), ("--result", game.result or "unfinished"),
            *(("--fen", fen) for fen in game.fens if fen in transposed),
            *(("--material", plain.material(fen)) for fen in game.fens)]
        for side, tag in plain.SIDES.items():
            if (name := game.tags.get(tag, "?")) != "?":
                filters += [("--player", name.upper()), ("--player", name, "--side", side)]
        for words in filters:
            wanted.setdefault(words, set()).add(number)
    for words, numbers in wanted.items():
        if sorted(game["id"] for game in ask("find", *words)) != sorted(numbers):
            yield f"find {words}"
    print(f"{len(games)} games, {len({fen for game in games for fen in game.fens})} positions, "
          f"{len(transposed)} of them by several orders of moves; {len(wanted)} lists")


def faults() -> Iterator[str]:
    games = [game for file in FILES for game in plain.scan(PROGRAM, file.read_bytes())]
    for added in len(games), 0:
        (counts,) = ask("import", *map(str, FILES))
        if not games or (counts["added"], counts["duplicates"]) != (added, len(games) - added):
            yield f"import: {counts}"
    yield from position_faults(games)
    player = games[-10].tags["Black"]
    yield from position_faults([game for game in games if game.tags.get("Black") == player],
                               "--player", player, "--side", "black")
    yield from list_faults(games)
    written = [game["pdn"] for file in FILES
               for game in plain.answers(PROGRAM, "page", "games", str(file), stdin=b"")]
    if [game["pdn"] for game in ask("export")] != written:
        yield "the export is not what the files hold"


with tempfile.TemporaryDirectory() as home:
    os.environ["SPEARHIT_HOME"] = home
    sys.exit("\n".join(faults()) or None)
