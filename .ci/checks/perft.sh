#!/bin/sh
# Each row of perft.tsv at its deepest count of up to MOST leaves, which is too slow for the unit
# tests. MOST=3000000000 checks the deepest of all.
set -eu
tab=$(printf '\t')
tail -n +2 tests/vectors/perft.tsv | while IFS=$tab read -r rules position counts; do
    depth=0
    for count in $counts; do
        [ "$count" -le "${MOST:-600000000}" ] || break
        depth=$((depth + 1))
        nodes=$count
    done
    set -- --rules "$rules"
    [ "$position" = start ] || set -- "$@" --fen "$position"
    answer=$("$SPEARHIT" perft "$depth" --json "$@")
    echo "$rules $position $answer"
    echo "$answer" | grep -q "\"nodes\":$nodes,"
done
