#!/usr/bin/env bash
# Tests build-arm64 under qemu: against this machine's program, $SPEARHIT, and by those of the usual
# tests that turn on vectors, atomics or the libraries. Arguments choose other tests instead.
set -euo pipefail

[ $# -gt 0 ] || set -- -R '^(engine_network|engine_search|hub_protocol|library_public|server_store)$'
export SPEARHIT_NATIVE=$SPEARHIT SPEARHIT_KERNELS="neon scalar"
SPEARHIT=$PWD/build-arm64/tests/emulated-spearhit python3 tests/platforms/alike.py
ctest --test-dir build-arm64 --output-on-failure --no-tests=error --parallel "$(nproc)" "$@"
