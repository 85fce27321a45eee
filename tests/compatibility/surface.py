"""What the program offers to scripts today. Each function gives pairs of a name and its shape.

The verbs `page ...` are left out: they change with the page.
"""
import json
import re
import shlex
import tempfile
from pathlib import Path

from probes import CHOICES, INPUTS, PROBES
from program import listed_commands, parse_lines, run
from proving import home_with_tables
from server import Server

JSON_TYPES = {bool: "boolean", int: "number", float: "number", str: "string", list: "list",
              dict: "object", type(None): ""}


def commands():
    return sorted({*listed_commands(), *(probe[0] for probe in PROBES + CHOICES)})


def options():
    for command in commands():
        text = run("help", *command.split()).stdout
        operand = re.match(rf"Usage: spearhit {command} (.*)\[OPTIONS\]", text)[1]
        if operand:
            yield f"{command} OPERAND", "files" if "FILE..." in operand else "word"
        for option, value in re.findall(r"^  (--[a-z-]+) (\S?)", text, re.M):
            yield f"{command} {option}", "value" if value else "flag"
    for command, option, *words in CHOICES:
        refusal = run(*command.split(), *words, option, "?", status=2).stderr
        for choice in re.split(", | or ", re.search(r"must be (.*), not", refusal)[1]):
            yield f"{command} {option} {choice}", "choice"


def fields_of(name, value):
    yield name, JSON_TYPES[type(value)]
    if isinstance(value, list):
        for item in value:
            yield from fields_of(f"{name}[]", item)
    elif isinstance(value, dict) and not name.endswith(".tags"):
        for key, item in value.items():
            yield from fields_of(f"{name}.{key}", item)


def fields():
    with tempfile.TemporaryDirectory() as folder:
        env = home_with_tables(Path(folder))
        for command, *words in PROBES:
            done = run(*command.split(), *words, "--json", stdin=INPUTS.get(command, ""), env=env,
                       cwd=folder, status=None)
            assert done.stdout, f"{command} gave no answer:\n{done.stderr}"
            for line in parse_lines(done.stdout):
                yield from fields_of(command, line)


def hub():
    talk = f"hub\ninit\nping\npos pos=B{'b' * 12}{'e' * 8}{'w' * 12}\nlevel depth=4\ngo think\n" \
           "init\nlevel depth=none\n"
    for line in run("hub", stdin=talk).stdout.splitlines():
        word, *pairs = shlex.split(line)
        arguments = dict(pair.split("=", 1) for pair in pairs)
        if word != "param":
            yield word, "line"
            yield from ((f"{word} {key}", "argument") for key in arguments)
            continue
        name = f"param {arguments.pop('name')}"
        yield from ((f"{name} {value}", "choice") for value in arguments.pop("values", "").split())
        yield from ((f"{name} {key}", value) for key, value in arguments.items())


def routes():
    record = {"profile": "p", "kind": "game", "id": "a"}
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        yield from fields_of("serve", server.greeting)
        for command in [*commands(), "store read", "store commit"]:
            # Only a verb that a page may ask gets as far as checking its arguments.
            if "has no option" in server.frames(command, {"no-such": ""})[-1]["error"]:
                yield "/api/" + command.replace(" ", "/"), "POST"
        for path in "/", "/manifest.webmanifest":
            with server.send("GET", path) as response:
                if response.status == 200:
                    yield path, "GET"
        change = {**record, "expected": 0, "saved": 2, "earlier": "1", "text": "*"}
        for verb, form in ("store commit", change), ("store read", record):
            yield from fields_of(verb, server.ask(verb, form)[0])
        for form in {"plain": "", "text": "1. 11-15 *"}, {"text": "1. 11-15 *"}, {}:
            for frame in server.frames("convert", form):
                yield from ((f"frame.{key}", JSON_TYPES[type(item)]) for key, item in frame.items())
        with server.start("perft", {"depth": 20}) as endless:
            yield from fields_of("frame", json.loads(endless.readline()))
