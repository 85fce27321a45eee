#!/usr/bin/env bash
# Times the static site's collection in Chromium, slowed fourfold unless told otherwise.
# Usage: bench/collection_site.sh [GAMES [SLOWDOWN]], after building site and bench_made_games.
set -euo pipefail
cd "$(dirname "$0")/.."

esbuild web/tests/support/collection_bench.ts --bundle --platform=node --packages=external \
    --log-level=warning --outfile=build/collection_bench.cjs
CHROMIUM=$(command -v chromium-headless-shell || command -v chromium)
export CHROMIUM SPEARHIT_SITE=$PWD/build/site NODE_PATH=$PWD/web/node_modules
build/bench_made_games "${1:-20000}" >build/made_games.pdn
node build/collection_bench.cjs "${2:-4}" <build/made_games.pdn
