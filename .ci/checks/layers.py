#!/usr/bin/env python3
"""A folder uses only those above it in docs/architecture.md, and the core keeps to plain C."""
import os
import re
import sys
from pathlib import Path

CORE = ["include", "base", "rules", "tree", "notation", "charts", "endgame", "engine", "proof",
        "book", "coach", "cooks", "openings", "puzzles", "drill", "play", "games", "match",
        "repertoire", "requests", "library"]
# The folders in one string may use each other. Hub runs on the command line's console.
C_LAYERS = [*CORE, "platform", "wasm", "server", "cli hub"]
PAGE_LAYERS = ["contract", "backend", "view", "verbs shell board", "diagram", "study", "book",
               "analyse drill endings games lesson play prepare problem", "style", "app embed",
               "main"]
PLAIN_C = {"assert.h", "ctype.h", "errno.h", "float.h", "inttypes.h", "limits.h", "locale.h",
           "math.h", "stdalign.h", "stdarg.h", "stdatomic.h", "stdbool.h", "stddef.h", "stdint.h",
           "stdio.h", "stdlib.h", "string.h"}
VECTOR_HEADERS = {"immintrin.h", "emmintrin.h", "arm_neon.h", "wasm_simd128.h"}
GENERATED = {"verb_list.h"}


def judge(user: str, used: str, layers: list[str]) -> str | None:
    depths = {name: depth for depth, names in enumerate(layers) for name in names.split()}
    for name in user, used:
        if name not in depths:
            return f"{name} has no place in the layout"
    return f"{used} is below {user}" if depths[used] > depths[user] else None


def judge_header(path: Path, header: str) -> str | None:
    user = "include" if path.parts[0] == "include" else path.parts[1]
    used = header.split("/")[0]
    if ".." in header:
        return "name it from the top of src/ or apps/"
    if used == "spearhit" or Path("include/spearhit", header).exists() and user == "include":
        return None
    if Path("src", used).is_dir() or Path("apps", used).is_dir():
        return judge(user, used, C_LAYERS)
    if user in " ".join(CORE).split() and header not in PLAIN_C | VECTOR_HEADERS | GENERATED:
        return "only the platform and the apps leave plain C"
    return judge(user, user, C_LAYERS)


def judge_import(path: Path, module: str) -> str | None:
    used = Path(os.path.normpath(path.parent / module))
    return judge(Path(path.parts[2]).stem, Path(used.parts[2]).stem, PAGE_LAYERS)


def faults(path: Path) -> list[str]:
    pattern, judge_use = ((r"^\s*#\s*include\s*[<\"](.+?)[>\"]", judge_header)
                          if path.suffix in (".c", ".h") else
                          (r"(?:from |import[ (])'(\..*?)'", judge_import))
    return [f"{path} uses {name}: {fault}" for name in re.findall(pattern, path.read_text(), re.M)
            if (fault := judge_use(path, name))]


sources = sorted(path for files in ("include/**/*.h", "src/**/*.[ch]", "apps/**/*.[ch]",
                                    "web/src/**/*.ts*") for path in Path().glob(files))
problems = [fault for source in sources for fault in faults(source)]
print("\n".join(problems) or f"{len(sources)} files keep to their layers")
sys.exit(1 if problems or not sources else 0)
