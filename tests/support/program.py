"""Runs the program under test, which $SPEARHIT names."""
import functools
import json
import os
import re
import subprocess
import sys
from pathlib import Path

PROGRAM = os.environ["SPEARHIT"]
TESTS = Path(__file__).resolve().parent.parent
UNDER_WINE = "SPEARHIT_EXE" in os.environ
# The bits of a file's mode that let others in. Wine gives the group whatever the owner has.
OTHERS_ACCESS = 0o007 if UNDER_WINE else 0o077


@functools.cache
def contract():
    """What the verbs declare. Every JSON answer that a test sees is checked against it."""
    sys.path.append(str(TESTS.parent / "tools/contract"))
    from declarations import Contract
    return Contract(PROGRAM)


def command(*words):
    return [PROGRAM, *map(str, words)]


def run(*words, stdin=b"", env=None, status=0, timeout=300, **options):
    """Returns the finished process, with text for stdout and stderr.

    `stdin` is text or bytes, `env` adds to the environment, and a `status` of None allows any.
    """
    done = subprocess.run(
        command(*words), input=stdin.encode() if isinstance(stdin, str) else stdin,
        env={**os.environ, **{name: str(value) for name, value in (env or {}).items()}},
        capture_output=True, timeout=timeout, **options)
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    if status is not None and done.returncode != status:
        raise AssertionError(f"{words} exited {done.returncode}, not {status}:\n{done.stderr}")
    if "--json" in words and done.stdout.endswith("}\n"):
        for verb in {words[0], f"{words[0]} {words[1]}"} & contract().verbs.keys():
            for line in parse_lines(done.stdout):
                contract().check(verb, line)
    return done


def parse_lines(text):
    return [json.loads(line) for line in text.split("\n") if line]


def ask_all(*words, **options):
    """Adds --json, and returns the objects of the answer."""
    return parse_lines(run(*words, "--json", **options).stdout)


def ask(*words, **options):
    """The same, for an answer of exactly one line."""
    (answer,) = ask_all(*words, **options)
    return answer


def listed_commands():
    return re.findall(r"^  ([a-z-]+(?: [a-z-]+)?)(?:  | $)", run("help").stdout, re.M)
