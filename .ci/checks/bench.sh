#!/usr/bin/env bash
# The search makes exactly the recorded number of moves, whichever kernel evaluates.
# A change to the search or the network records its new count in bench/nodes.txt.
set -euo pipefail

expected=$(cat bench/nodes.txt)
for simd in fastest avx2 scalar; do
    answer=$(SPEARHIT_SIMD=$simd "$SPEARHIT" bench --json)
    echo "$answer"
    if [[ $answer != *"\"nodes\":$expected,"* ]]; then
        echo "bench/nodes.txt says $expected nodes" >&2
        exit 1
    fi
done
