"""Reads what the verbs declare, from `spearhit describe contract`, and checks answers against it.

src/requests/answer_types.h describes the notation of an answer's type.
"""
from __future__ import annotations

import json
import re
import subprocess
from dataclasses import dataclass, field
from typing import Any, Iterator

SCALARS: dict[str, tuple[type, ...]] = {
    "string": (str,), "int": (int,), "number": (int, float), "bool": (bool,), "null": (type(None),)}


@dataclass
class Type:
    """One of SCALARS, a literal, a name, a list or map of `parts[0]`, a union or an object."""
    kind: str
    text: str = ""  # of a literal or a name
    parts: list[Type] = field(default_factory=list)  # of an object: those whose fields it also has
    fields: list[Field] = field(default_factory=list)


@dataclass
class Field:
    name: str
    type: Type
    optional: bool
    note: str


@dataclass
class Option:
    name: str
    type: str
    help: str
    required: bool
    least: float
    most: float | None
    default: float | None
    choices: list[str]


@dataclass
class Verb:
    name: str
    summary: str
    answer: Type | None
    place: str  # anywhere, local (not from a page), process (only a command) or server
    private: bool  # reads or changes the user's data
    queue: int  # a RequestQueue of src/requests/wire.h
    reads_file: bool
    options: list[Option]


class Parser:
    def __init__(self, text: str, named: dict[str, Type]):
        self.tokens = re.findall(r"\(.*?\)|'.*?'|\w+|\.\.\.|\S", text)
        self.named = named

    def accept(self, token: str) -> bool:
        return self.tokens[:1] == [token] and bool(self.tokens.pop(0))

    def expect(self, token: str) -> None:
        if not self.accept(token):
            raise ValueError(f"an answer's type lacks {token} before: {' '.join(self.tokens)}")

    def union(self) -> Type:
        parts = [self.single()]
        while self.accept("|"):
            parts.append(self.single())
        if self.accept("?"):
            parts.append(Type("null"))
        return Type("union", parts=parts) if parts[1:] else parts[0]

    def single(self) -> Type:
        token = self.tokens.pop(0)
        if token == "[":
            item = self.union()
            self.expect("]")
            return Type("list", parts=[item])
        if token == "{":
            return self.object()
        if token[0] == "'":
            return Type("literal", token[1:-1])
        if token in SCALARS:
            return Type(token)
        if self.accept("{"):
            if token in self.named:
                raise ValueError(f"two types are called {token}")
            self.named[token] = self.object()
        return Type("name", token)

    def object(self) -> Type:
        result = Type("object")
        while True:
            name = self.tokens.pop(0)
            if name == "...":
                result.parts.append(self.single())
            else:
                optional = self.accept("?")
                self.expect(":")
                value = self.union()
                note = self.tokens.pop(0)[1:-1] if self.tokens[0][0] == "(" else ""
                result.fields.append(Field(name, value, optional, note))
            if not self.accept(","):
                self.expect("}")
                return Type("map", parts=[value]) if name == "*" else result


class Contract:
    def __init__(self, program: str):
        self.named: dict[str, Type] = {}
        self.meanings: dict[str, str] = {}
        self.verbs: dict[str, Verb] = {}
        text = subprocess.check_output([program, "describe", "contract"], text=True)
        for entry in sorted(map(json.loads, text.splitlines()), key=lambda line: str(line["name"])):
            name = entry["name"]
            if "meaning" in entry:
                self.named[name] = self.parse(entry["type"])
                self.meanings[name] = entry["meaning"]
                continue
            entry["options"] = [Option(**option) for option in entry["options"]]
            entry["answer"] = entry["answer"] and self.parse(entry["answer"])
            self.verbs[name] = Verb(**entry)

    def parse(self, text: str) -> Type:
        parser = Parser(text + ";", self.named)
        result = parser.union()
        parser.expect(";")
        return result

    def fields(self, shape: Type) -> list[Field]:
        """An object's own fields, after those that it takes from others."""
        taken = [item for part in shape.parts for item in self.fields(self.named[part.text])]
        return taken + shape.fields

    def faults(self, value: Any, shape: Type, path: str) -> list[str]:
        """The ways in which the value departs from the type."""
        if shape.kind == "name":
            return self.faults(value, self.named[shape.text], path)
        if shape.kind == "union":
            tries = [self.faults(value, part, path) for part in shape.parts
                     if part.kind != "null" or value is None]
            return min(tries, key=len)
        if shape.kind in ("list", "map") and type(value) is (dict, list)[shape.kind == "list"]:
            return [fault for item in (value if shape.kind == "list" else value.values())
                    for fault in self.faults(item, shape.parts[0], f"{path}[]")]
        if shape.kind == "object" and isinstance(value, dict):
            return list(self.object_faults(value, self.fields(shape), path))
        fits = type(value) in SCALARS.get(shape.kind, ()) or (
            shape.kind == "literal" and value == shape.text)
        return [] if fits else [f"{path} is {json.dumps(value)[:60]}, which is not as declared"]

    def object_faults(self, value: dict[str, Any], fields: list[Field], path: str) -> Iterator[str]:
        for name in sorted(value.keys() - {item.name for item in fields}):
            yield f"{path}.{name} is not declared"
        for item in fields:
            if item.name in value:
                yield from self.faults(value[item.name], item.type, f"{path}.{item.name}")
            elif not item.optional:
                yield f"{path}.{item.name} is missing"

    def check(self, verb: str, line: Any) -> None:
        """Raises an AssertionError if a line of the verb's answer departs from its declaration."""
        answer = self.verbs[verb].answer
        # With `--fen -`, this stands in the place of the answer for a bad position.
        if answer and set(line) != {"error", "kind"}:
            faults = self.faults(line, answer, verb)
            assert not faults, "; ".join(dict.fromkeys(faults)) + " (see the verb's .answer)"
