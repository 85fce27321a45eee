#!/usr/bin/env python3
"""Checks that the built-in book holds each row of the first transcription unchanged."""
import csv
import json
import os
import subprocess
import sys
from collections import Counter
from pathlib import Path

TRANSCRIPTION = Path("../shared/book/lines.tsv")
START = "B:W{}:B{}".format(*(",".join(map(str, range(n, n + 12))) for n in (21, 1)))

# The chart, the variation, the start, the moves and the printed verdict.
Line = tuple[str, str, str, str, str]


def transcribed() -> Counter[Line]:
    with TRANSCRIPTION.open(encoding="utf-8", newline="") as file:
        return Counter(
            (row["chart"], row["variation"], START if row["start"] == "start" else row["start"],
             row["moves"], row["verdict"])
            for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def shipped() -> Counter[Line]:
    answer = subprocess.run([os.environ["SPEARHIT"], "book", "lines", "--json"],
                            check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout
    return Counter(
        (line["chart"], line["variation"], line["fen"], " ".join(line["moves"]),
         line["verdict"] or "")
        for line in map(json.loads, answer.splitlines()) if line["source"] == "1950")


def main() -> int:
    wanted = transcribed()
    missing = wanted - shipped()
    for line in missing:
        print("missing or changed:", " | ".join(line), file=sys.stderr)
    print(f"{wanted.total() - missing.total()} of {wanted.total()} lines are in the book")
    return 1 if missing or not wanted else 0


if __name__ == "__main__":
    sys.exit(main())
