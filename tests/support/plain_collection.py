"""What a collection should answer, from a plain scan of the games. It shares no code with it."""
import json
import subprocess
from collections import Counter
from dataclasses import dataclass
from typing import Any

SIDES = {"black": "Black", "white": "White"}


@dataclass
class PlainGame:
    tags: dict[str, str]
    rules: str
    result: str | None
    moves: list[str]
    fens: list[str]  # before each move, and at the end


def answers(program: str, *words: str, stdin: bytes) -> list[Any]:
    done = subprocess.run([program, *words, "--json"], input=stdin, capture_output=True, check=True)
    return [json.loads(line) for line in done.stdout.splitlines()]


def scan(program: str, pdn: bytes) -> list[PlainGame]:
    """Replays the games side by side, so that a ply costs one run of the program."""
    games = [PlainGame(game["tags"], game["rules"], game["result"], game["moves"], [game["fen"]])
             for game in answers(program, "convert", "-", stdin=pdn)]
    for rules in {game.rules for game in games}:
        while going := [game for game in games
                        if game.rules == rules and len(game.fens) <= len(game.moves)]:
            fens = "\n".join(game.fens[-1] for game in going).encode()
            for game, legal in zip(going, answers(program, "moves", "--rules", rules, "--fen", "-",
                                                  stdin=fens)):
                played = game.moves[len(game.fens) - 1]
                game.fens.append({move["move"]: move["fen"] for move in legal["moves"]}[played])
    return games


def material(fen: str) -> str:
    _, white, black = ([square for square in part[1:].split(",") if square]
                       for part in fen.split(":"))
    kings = [sum(square[0] == "K" for square in side) for side in (black, white)]
    return f"{len(black) - kings[0]},{kings[0]},{len(white) - kings[1]},{kings[1]}"


def counts(games: list[PlainGame]) -> dict[str, int]:
    results = Counter(game.result for game in games)
    return {"games": len(games), "black": results["black"], "draws": results["draw"],
            "white": results["white"]}


def explore(games: list[PlainGame], fen: str) -> dict[str, Any]:
    reaching = [game for game in games if fen in game.fens]
    by_move: dict[str, list[PlainGame]] = {}
    for game in reaching:
        for move in game.moves[game.fens.index(fen):][:1]:
            by_move.setdefault(move, []).append(game)
    return {**counts(reaching), "moves": {move: counts(some) for move, some in by_move.items()}}


def comparable(answer: dict[str, Any]) -> dict[str, Any]:
    """A line of `games explore`, in the form that `explore` gives."""
    def numbers(entry: dict[str, Any]) -> dict[str, int]:
        return {key: entry[key] for key in ("games", "black", "draws", "white")}
    moves = {entry["move"]: numbers(entry) for entry in answer["moves"]}
    return {**numbers(answer), "moves": moves}


def transposed(games: list[PlainGame]) -> set[str]:
    """The positions that games reach by more than one order of moves."""
    orders: dict[str, set[tuple[str, ...]]] = {}
    for game in games:
        for fen in set(game.fens):
            orders.setdefault(fen, set()).add(tuple(game.moves[:game.fens.index(fen)]))
    return {fen for fen, ways in orders.items() if len(ways) > 1}
