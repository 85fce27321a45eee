"""For tests of the collection of games: a home of their own, and games to put in it."""
import json
import tempfile
import unittest
from pathlib import Path

from program import ask_all, run

SHORT = "1. 11-15 22-18 2. 15x22 25x18"


def game(moves=SHORT, **tags):
    tags = {"GameType": "23", **tags}
    return "".join(f'[{name} "{value}"]\n' for name, value in tags.items()) + f"\n{moves} *\n\n"


def rounds(count, first=0, **tags):
    return "".join(game(Round=number, **tags) for number in range(first, first + count))


def saved(name, pdn, version=1, expected=0, profile="first", **fields):
    """The form that stores a game as the page does."""
    text = json.dumps({"version": 1, "title": f"Title of {name}", "pdn": pdn, **fields})
    return {"profile": profile, "kind": "game", "id": name, "expected": expected, "saved": version,
            "text": text}


class Collecting:
    """For a test case that has `env`."""

    def games(self, *words, **options):
        return ask_all("games", *words, **{"env": self.env, **options})

    def add(self, pdn, *words, **options):
        counts = self.games("import", "-", *words, stdin=pdn, **options)[-1]
        return {name: count for name, count in counts.items() if count}

    def ids(self, *words):
        return sorted(found["id"] for found in self.games("find", *words))

    def exported(self, *words, **options):
        return run("games", "export", *words, **{"env": self.env, **options}).stdout


class CollectionCase(Collecting, unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.home = Path(folder.name)
        self.env = {"SPEARHIT_HOME": self.home}

    def refusal(self, *words, status=1):
        return run("games", *words, env=self.env, status=status).stderr
