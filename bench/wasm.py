"""The WebAssembly core's nodes a second, under node, against the native program's.

Needs `cmake --build build --target site`.
"""
import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent


def json_lines(*command: str | Path) -> list[dict[str, Any]]:
    output = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    return [json.loads(line) for line in output.splitlines()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    parser.add_argument("--rounds", type=int, default=3, help="the best of these counts")
    options = parser.parse_args()

    native, wasm = [], []
    with tempfile.TemporaryDirectory() as scratch:
        script = Path(scratch, "bench.cjs")
        json_lines("esbuild", ROOT / "web/tests/support/wasm_bench.ts", "--bundle",
                   "--platform=node", "--log-level=warning", f"--outfile={script}")
        for _ in range(options.rounds):
            native += json_lines(options.build / "spearhit", "bench", "--json")
            frames = json_lines("node", script, options.build / "site")
            wasm += [frame["line"] for frame in frames if "line" in frame]
    if len({run["nodes"] for run in native + wasm}) != 1:
        sys.exit("the two builds searched different trees")

    speeds = [max(run["nodes"] / run["seconds"] for run in runs) for runs in (native, wasm)]
    print(f"native ({native[0]['simd']}): {speeds[0] / 1e6:.2f} million nodes a second")
    print(f"WebAssembly ({wasm[0]['simd']}): {speeds[1] / 1e6:.2f} million nodes a second")
    print(f"ratio: {speeds[1] / speeds[0]:.2f}")


if __name__ == "__main__":
    main()
