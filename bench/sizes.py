#!/usr/bin/env python3
"""Processor time and peak memory at the usual size and at ten times that: games, a chart, reviews.

Usage: bench/sizes.py [PROGRAM]
"""
import json
import os
import subprocess
import sys
import tempfile
import urllib.parse
import urllib.request

from reading import (DISTINCT_GAMES, Cost, convert, cost_of, numbered, peak_kilobytes, random_games,
                     random_lines)

PROGRAM = sys.argv[1] if len(sys.argv) > 1 else os.environ.get("SPEARHIT", "build/spearhit")
USUAL_GAMES, USUAL_ROWS, USUAL_REVIEWS = 2_000, 200, 10_000

Form = list[tuple[str, object]]


def serve(home: str, requests: dict[str, Form]) -> Cost:
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with subprocess.Popen([PROGRAM, "serve", "--port", "0", "--no-open", "--json"],
                          stdout=subprocess.PIPE,
                          env={**os.environ, "SPEARHIT_HOME": home}) as server:
        assert server.stdout
        try:
            greeting = json.loads(server.stdout.readline())
            api = greeting["url"] + "api/"
            direct.addheaders = [("Authorization", f"Bearer {greeting['token']}")]
            for verb, form in requests.items():
                body = urllib.parse.urlencode(form, safe=" ,:", quote_via=urllib.parse.quote)
                with direct.open(api + verb, body.encode()) as answer:
                    last = json.loads(answer.read().splitlines()[-1])
                if not last.get("done"):
                    sys.exit(f"{verb}: {last}")
            peak = peak_kilobytes(server.pid)
        finally:
            server.terminate()
        return cost_of(server.pid, peak)


def import_and_load(reviews: list[str]) -> tuple[Cost, Cost]:
    """What the page asks of the server to import a history, and then to find what is due."""
    key: Form = [("profile", "first"), ("kind", "review")]
    changes = [field for number, text in enumerate(reviews) for field in (
        *key, ("id", os.urandom(10).hex()), ("expected", 0), ("saved", 1_700_000_000_000 + number),
        ("earlier", ""), ("text", text))]
    with tempfile.TemporaryDirectory() as home:
        return (serve(home, {"store/commit": changes}),
                serve(home, {"store/read": key, "drill/cards": [("log", "\n".join(reviews))]}))


def report(name: str, size: int, usual: Cost, tenfold: Cost) -> None:
    print(f"{name:8}{size:7}{usual[0]:9.2f}{usual[1]:7.1f}{10 * size:9}{tenfold[0]:9.2f}"
          f"{tenfold[1]:7.1f}{tenfold[0] / usual[0]:8.1f},{tenfold[1] / usual[1]:5.1f}", flush=True)


def main() -> None:
    print("          usual  seconds     MB  tenfold  seconds     MB  ratios")
    games = random_games(PROGRAM) * (USUAL_GAMES // DISTINCT_GAMES)
    report("games", USUAL_GAMES, *(convert(PROGRAM, games * times, "pdn") for times in (1, 10)))
    lines = random_lines(PROGRAM, 10 * USUAL_ROWS, 20)
    rows = [f"V{number} | {numbered(line)}| Even\n" for number, line in enumerate(lines)]
    report("rows", USUAL_ROWS,
           *(convert(PROGRAM, "".join(some), "html") for some in (rows[:USUAL_ROWS], rows)))
    cards = [move["fen"] for line in lines for move in line]
    reviews = [f"{1_700_000_000 + 3600 * number} 3 move pool {cards[number // 5]}"
               for number in range(10 * USUAL_REVIEWS)]
    for name, usual, tenfold in zip(("import", "history"),
                                    import_and_load(reviews[:USUAL_REVIEWS]),
                                    import_and_load(reviews)):
        report(name, USUAL_REVIEWS, usual, tenfold)


if __name__ == "__main__":
    main()
