#!/usr/bin/env bash
# Times a first visit to each static site, until its board is up, over a slow line.
# Usage: bench/first_visit.sh SITE..., such as the last release's folder and build/site.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)

esbuild "$root/web/tests/support/first_visit_bench.ts" --bundle --platform=node --packages=external \
    --log-level=warning --outfile="$root/build/first_visit_bench.cjs"
CHROMIUM=$(command -v chromium-headless-shell || command -v chromium)
export CHROMIUM NODE_PATH=$root/web/node_modules
node "$root/build/first_visit_bench.cjs" "$@"
