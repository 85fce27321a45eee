"""Writes the files that are made from the verbs' declarations.

Usage: generate.py PROGRAM [--check]. With --check it writes nothing, and fails if one is stale.
"""
import sys
from collections import Counter
from pathlib import Path
from typing import Iterator

from declarations import Contract, Field, Option, Type, Verb
from python_types import python_file

ROOT = Path(__file__).resolve().parents[2]
NOTICE = "Generated from the verbs' declarations by `cmake --build build --target contract`."
PLACES = {"anywhere": "", "local": " A page cannot ask it.", "server": " Only `serve` answers it.",
          "process": " Only the command line has it."}
COMMON_FROM = 4  # the reference gives an argument once if so many verbs have it


def typescript(shape: Type, indent: str = "") -> str:
    parts = [typescript(part, indent) for part in shape.parts]
    if shape.kind == "object":
        lines = "".join(typescript_field(item, indent + "  ") for item in shape.fields)
        return " & ".join(parts + [f"{{\n{lines}{indent}}}"] * bool(lines))
    if shape.kind == "list":
        return f"({parts[0]})[]" if shape.parts[0].kind in ("union", "object") else f"{parts[0]}[]"
    return {"name": shape.text, "literal": f"'{shape.text}'", "union": " | ".join(parts),
            "map": f"Record<string, {''.join(parts)}>", "int": "number",
            "bool": "boolean"}.get(shape.kind, shape.kind)


def typescript_field(item: Field, indent: str) -> str:
    note = f"{indent}/** {item.note} */\n" if item.note else ""
    name = item.name if item.name.isidentifier() else f"'{item.name}'"
    return f"{note}{indent}{name}{'?' * item.optional}: {typescript(item.type, indent)};\n"


def typescript_arguments(verb: Verb) -> Type:
    names = {"list": "readonly string[]", "flag": "boolean", "integer": "number", "real": "number"}
    fields = [Field("text", Type("name", "string | Uint8Array | undefined"), True,
                    "what a file would hold")] * verb.reads_file
    for option in verb.options:
        name = names.get(option.type, "string")
        if option.type == "choice":
            name = " | ".join(f"'{choice}'" for choice in option.choices)
        if option.type != "path":
            fields.append(Field(option.name, Type("name", name + " | undefined" * (
                not option.required)), not option.required, option.help))
    return Type("object", fields=fields)


def typescript_file(contract: Contract) -> Iterator[str]:
    yield f"// {NOTICE}\n"
    for name, shape in sorted(contract.named.items()):
        if name in contract.meanings:
            yield f"/** {contract.meanings[name]} */"
        yield f"export type {name} = {typescript(shape)};\n"
    yield "export interface Verbs {"
    for verb in contract.verbs.values():
        if verb.answer and verb.place in ("anywhere", "server"):
            yield f"  /** {verb.summary} */\n  '{verb.name}': {{"
            yield f"    args: {typescript(typescript_arguments(verb), '    ')};"
            yield f"    answer: {typescript(verb.answer, '    ')};\n  }};"
    yield "}\n\nexport type Verb = keyof Verbs;"
    yield "export type Args<V extends Verb> = Verbs[V]['args'];"
    yield "/** One line of a verb's answer. */"
    yield "export type Answer<V extends Verb> = Verbs[V]['answer'];\n"
    verbs = [verb for verb in contract.verbs.values() if verb.place == "anywhere"]
    yield "/** The RequestQueue of src/requests/wire.h, where it is not 0, the quick one. */"
    yield "export const QUEUES: Partial<Record<string, number>> = {"
    yield from (f"  '{verb.name}': {verb.queue}," for verb in verbs if verb.queue)
    yield "};\n\n/** The verbs that wait for the endgame tables to be downloaded. */"
    yield "export const TABLE_READERS: readonly string[] = ["
    yield from (f"  '{verb.name}'," for verb in verbs if verb.queue or "endgame" in verb.name
                or any(option.name == "pieces" for option in verb.options))
    yield "];\n\n/** The verbs that read or change a profile's collection of games. */"
    yield "export const COLLECTION_VERBS: readonly string[] = ["
    yield from (f"  '{verb.name}'," for verb in verbs if verb.private)
    yield "];"


def plain(shape: Type) -> str:
    parts = [plain(part) for part in shape.parts]
    if shape.kind == "object":
        fields = [f"{item.name}{'?' * item.optional}: {plain(item.type)}"
                  + f" ({item.note})" * bool(item.note) for item in shape.fields]
        return "{" + ", ".join([f"...{part}" for part in parts] + fields) + "}"
    return {"name": shape.text, "literal": f'"{shape.text}"', "union": " or ".join(parts),
            "list": f"[{''.join(parts)}]", "map": f"{{*: {''.join(parts)}}}"
            }.get(shape.kind, shape.kind)


def option_row(option: Option) -> str:
    takes = ", ".join(option.choices) or {"list": "text, repeated"}.get(option.type, option.type)
    if option.type in ("integer", "real"):
        limit = "up" if option.most is None else f"to {option.most:.15g}"
        takes = f"{option.least:.15g} {limit}"
    if option.default is not None:
        takes += "; default " + (option.choices[int(option.default)] if option.choices
                                 else f"{option.default:.15g}")
    return f"| `{option.name}` | {takes}{'; required' * option.required} | {option.help} |"


def reference_file(contract: Contract) -> Iterator[str]:
    heading = "| argument | takes | meaning |\n|---|---|---|"
    counts = Counter(option_row(option) for verb in contract.verbs.values()
                     for option in verb.options)
    common: dict[str, str] = {}
    for row, count in counts.most_common():
        if count >= COMMON_FROM:
            common.setdefault(row.split()[1], row)
    yield f"# Reference\n\n{NOTICE}\n"
    yield "This page gives each verb's arguments and the type of each line of its JSON answer."
    yield "[requests.md](requests.md) says how to ask. `[Move]` is a list, and a field marked `?`"
    yield "may be absent. `...Bounds` stands for the fields of that [type](#types).\n"
    yield from ("## Common arguments\n", heading, *sorted(common.values()))
    for verb in contract.verbs.values():
        where = PLACES[verb.place] + " Over HTTP it needs the token." * verb.private
        yield f"\n## {verb.name}\n\n{verb.summary}.{' It reads a file.' * verb.reads_file}{where}"
        rows = [option_row(option) for option in verb.options]
        if own := [row for row in rows if row not in common.values()]:
            yield from ("", heading, *own)
        if shared := [row.split()[1] for row in rows if row not in own]:
            yield f"\nCommon arguments: {', '.join(shared)}."
        if verb.answer:
            yield f"\nAnswer: `{plain(verb.answer)}`"
    yield "\n## Types\n\n| name | type | meaning |\n|---|---|---|"
    for name, shape in sorted(contract.named.items()):
        yield f"| {name} | `{plain(shape)}` | {contract.meanings.get(name, '')} |"


def json_types(contract: Contract, shape: Type, path: str) -> Iterator[str]:
    if shape.kind == "name":
        yield from json_types(contract, contract.named[shape.text], path)
    elif shape.kind not in ("union", "null"):
        yield path + "\t" + {"literal": "string", "int": "number", "bool": "boolean",
                             "map": "object"}.get(shape.kind, shape.kind)
    if shape.kind in ("union", "list"):
        for part in shape.parts:
            yield from json_types(contract, part, path + "[]" * (shape.kind == "list"))
    if shape.kind == "object":
        for item in contract.fields(shape):
            yield from json_types(contract, item.type, f"{path}.{item.name}")


def fields_file(contract: Contract) -> Iterator[str]:
    """The fields that the next release will promise. The verbs `page ...` change with the page."""
    yield from sorted({line for verb in contract.verbs.values()
                       if verb.answer and not verb.name.startswith("page ")
                       for line in json_types(contract, verb.answer, verb.name)})


FILES = {"web/src/contract.ts": typescript_file, "docs/reference.md": reference_file,
         "tests/compatibility/fields.tsv": fields_file,
         "bindings/python/spearhit/contract.py": python_file}


def main() -> None:
    contract = Contract(sys.argv[1])
    for name, lines in FILES.items():
        path, text = ROOT / name, "".join(f"{line}\n" for line in lines(contract))
        if path.exists() and path.read_text() == text:
            continue
        if "--check" in sys.argv:
            sys.exit(f"{name} is stale: run `cmake --build build --target contract`")
        path.write_text(text)


if __name__ == "__main__":
    main()
