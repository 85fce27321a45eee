#!/usr/bin/env python3
"""A folder of src/ includes only those above it, and only the platform leaves plain C."""
import re
import sys
from pathlib import Path

LAYERS = ["base", "rules", "notation", "endgame", "engine", "proof", "study", "match", "requests",
          "library", "platform"]
PLAIN_C = {"assert.h", "ctype.h", "errno.h", "float.h", "inttypes.h", "limits.h", "locale.h",
           "math.h", "stdalign.h", "stdarg.h", "stdatomic.h", "stdbool.h", "stddef.h", "stdint.h",
           "stdio.h", "stdlib.h", "string.h"}
VECTOR_HEADERS = {"immintrin.h", "emmintrin.h", "arm_neon.h", "wasm_simd128.h"}


def faults(path: Path) -> list[str]:
    layer = path.parts[1]
    text = path.read_text()
    allowed = LAYERS[:LAYERS.index(layer) + 1]
    found = [f"{path} includes from {folder}/"
             for folder in re.findall(r'#include "(\w+)/', text) if folder not in allowed]
    if layer != "platform":
        found += [f"{path} includes <{header}>" for header in re.findall(r"#include <(.+)>", text)
                  if header not in PLAIN_C | VECTOR_HEADERS and not header.startswith("spearhit/")]
    return found


sources = sorted(Path("src").rglob("*.[ch]"))
problems = [fault for source in sources for fault in faults(source)]
print("\n".join(problems) or f"{len(sources)} files keep to their layers")
sys.exit(1 if problems or not sources else 0)
