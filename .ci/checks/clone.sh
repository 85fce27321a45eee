#!/usr/bin/env bash
# What is committed is enough: a clone does the main job by ./run, and the example program takes the
# library from it through FetchContent.
set -euo pipefail

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
git -c advice.detachedHead=false clone --quiet "file://$PWD" "$scratch/clone"
cd "$scratch"
git -C clone checkout --quiet -B main
export SPEARHIT_HOME=$scratch/home

# With ccache, sources that are the same as the checkout's are not compiled again.
CCACHE_BASEDIR=$scratch/clone clone/run >review.txt
grep -F '8-11??' review.txt

# Unoptimised, which is quick to compile and is how a program's own debugging build would have it.
cp -r clone/examples/analyse example
cmake -S example -B example/build -G Ninja -DSPEARHIT_REPOSITORY="file://$scratch/clone" \
    -DCMAKE_BUILD_TYPE=None -DCMAKE_C_COMPILER_LAUNCHER= >/dev/null
cmake --build example/build --target analyse >build.log || { cat build.log; exit 1; }
example/build/analyse | grep -F '"best":"19-15"' >/dev/null
echo "a clone runs, and FetchContent builds the example from it"
