#!/usr/bin/env bash
# Fuzzes the parsers, one target at a time: `scripts/fuzz.sh [SECONDS [TARGET]...]`. The default is
# ten minutes of each. Logs, inputs that fail and the growing corpus stay in build-fuzz.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
# shellcheck source=scripts/setup.sh
source scripts/setup.sh

folder=$root/build-fuzz
seconds=${1:-600}
[ $# -gt 1 ] || set -- "$seconds" notation chart hub requests database stored proof export
shift

# Each of these readies a target, and sets `command` to run it with libFuzzer's options.
prepare_c() {
    configure build-fuzz -DCMAKE_C_COMPILER=clang -DSPEARHIT_TESTS=ON -DSPEARHIT_MPI=OFF \
        -DSPEARHIT_SANITIZE=fuzzer-no-link,address,undefined
    build build-fuzz --target "fuzz_$1"
    command=("$folder/tests/fuzz_$1" "$folder/corpus/$1")
}

# The export file is read in TypeScript. Jazzer.js is libFuzzer for Node, and needs glibc 2.38.
prepare_export() {
    mkdir -p "$folder/corpus/export"
    cp tests/web/samples/export-* tests/fuzz/corpus/export/* "$folder/corpus/export"
    [ -e "$folder/node_modules/.bin/jazzer" ] ||
        quietly npm install --prefix "$folder" --ignore-scripts @jazzer.js/core@4.0.0
    quietly esbuild web/tests/support/fuzz_export.ts --bundle --platform=node \
        --outfile="$folder/fuzz_export.js"
    command=("$folder/node_modules/.bin/jazzer" "$folder/fuzz_export.js" "$folder/corpus/export"
        --disableBugDetectors='.*' --)
}

failed=0
TIMEFORMAT='processor seconds: %0U user, %0S system'
for target in "$@"; do
    if [ "$target" = export ]; then prepare_export; else prepare_c "$target"; fi
    log=$folder/$target.log
    if { time "${command[@]}" -max_total_time="$seconds" -timeout=60 -print_final_stats=1 \
        -artifact_prefix="$folder/$target-"; } >"$log" 2>&1; then
        outcome="no fault"
    else
        outcome="FAULT, see $log" failed=1
    fi
    runs=$(awk '/number_of_executed_units/ { print $2 }' "$log")
    say "$target: ${runs:-?} runs, $(tail -n 1 "$log"): $outcome"
done
exit "$failed"
