"""Finds the examples in the manual. They need no markup:

- A code block that starts with a command holds commands, one a line; a backslash joins lines.
- If its commands start with `$ `, the other lines are what they print.
- Code in a sentence is an example if it gives arguments to the program or to a benchmark.
- Any other block is a listing, such as a chart or the sketch of a format.
"""
import re
import textwrap
from dataclasses import dataclass

from program import TESTS

ROOT = TESTS.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]

BLOCK = re.compile(r"^```\w*\n(?s:(.*?))^```$|(?<=\n\n)((?: {4}.*\n(?:\n+(?= {4}))?)+)", re.M)
COMMAND = re.compile(r"(\$ )?([A-Z_]+=\S+ )*(spearhit(_\w+)?|(\.|\.ci|bench|build[\w-]*|scripts|"
                     r"tools)/\S+|cat|cc|cd|clang|cmake|cpack|ctest|curl|echo|git|mpirun|npm|"
                     r"printf|sudo)( |$)")
INLINE = re.compile(r"`((?:spearhit|\./run|bench/\w+\.py)\s[^`]+)`")


@dataclass
class Example:
    line: int
    text: str
    is_command: bool = True
    shown: str = ""


def examples_in_block(block, line):
    lines = re.sub(r"\\\n\s*", "", block).splitlines()
    if not COMMAND.match(next((text for text in lines if not text.startswith("#")), "")):
        return [Example(line, block, is_command=False)]
    if not lines[0].startswith("$ "):
        return [Example(line, text) for text in lines if text and not text.startswith("#")]
    found = []
    for text in lines:
        if text.startswith("$ "):
            found.append(Example(line, text[2:]))
        else:
            found[-1].shown += text + "\n"
    return found


def prose_of(text):
    """The page with its blocks blanked, and its lines where they were."""
    return BLOCK.sub(lambda block: "\n" * block[0].count("\n"), text)


def examples_in(text):
    found = []
    for block in BLOCK.finditer(text):
        found += examples_in_block(textwrap.dedent(block[1] or block[2]),
                                   text.count("\n", 0, block.start()) + 1)
    prose = prose_of(text)
    found += [Example(prose.count("\n", 0, span.start()) + 1, " ".join(span[1].split()))
              for span in INLINE.finditer(prose)]
    return sorted(found, key=lambda example: example.line)


def starts_as_shown(printed, shown):
    """An ellipsis stands for anything, and any space for any other."""
    printed, shown = (" ".join(text.split()) for text in (printed, shown))
    parts = (re.escape(part.strip()) for part in re.split(r"…|(?<!\d)\.\.\.", shown))
    return re.match(".*".join(parts) + "( |$)", printed) is not None
