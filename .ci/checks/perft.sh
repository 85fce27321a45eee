#!/bin/sh
# The deepest count in each row of perft.tsv, which is too slow for the unit tests.
set -eu
tab=$(printf '\t')
tail -n +2 tests/vectors/perft.tsv | while IFS=$tab read -r rules position counts; do
    set -- --rules "$rules"
    [ "$position" = start ] || set -- "$@" --fen "$position"
    answer=$("$SPEARHIT" perft "$(echo "$counts" | wc -w)" --json "$@")
    echo "$rules $position $answer"
    echo "$answer" | grep -q "\"nodes\":${counts##* },"
done
