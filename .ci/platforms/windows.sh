#!/usr/bin/env bash
# Tests build-windows/spearhit.exe under Wine, against this machine's program, $SPEARHIT.
set -euo pipefail

export SPEARHIT_NATIVE=$SPEARHIT SPEARHIT_EXE=$PWD/build-windows/spearhit.exe
export SPEARHIT=$PWD/build-windows/under-wine SPEARHIT_HOME=$PWD/build-windows/home
SPEARHIT_KERNELS="$(grep -qw avx2 /proc/cpuinfo && echo avx2) scalar" || true
export SPEARHIT_KERNELS
# Wine takes the encoding of names from the locale. It is not to offer .NET, a browser or menus.
export LC_ALL=C.UTF-8 WINEPREFIX=$PWD/build-windows/wine WINEDEBUG=-all
export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
# shellcheck disable=SC2016 # the new script expands these
printf '#!/bin/sh\nexec wine "$SPEARHIT_EXE" "$@"\n' | install /dev/stdin "$SPEARHIT"

# Only Windows' own libraries, so that the one file is enough.
libraries=$(x86_64-w64-mingw32-objdump -p "$SPEARHIT_EXE" | awk '/DLL Name/ { print $3 }' | sort)
diff <(printf '%s\n' {ADVAPI32,bcrypt,KERNEL32,msvcrt,ole32,SHELL32,WS2_32}.dll | sort) <(echo "$libraries")

# Wine's own processes start first and stay, or they would hold a test's pipes open.
mkdir -p "$WINEPREFIX"
trap 'wineserver --kill' EXIT
wineserver --persistent
wine wineboot --init </dev/null &>"$WINEPREFIX.log"

# Debian's Wine dies at about one start in ten thousand, when a randomly placed heap covers the fixed
# page of its "shared user data". Some containers do not let a process turn the randomness off.
launcher=(setarch --addr-no-randomize)
"${launcher[@]}" true 2>/dev/null || launcher=()

for tests in platforms/alike platforms/windows hub/test_protocol server/test_http server/test_store games/test_import; do
    "${launcher[@]}" python3 "tests/$tests.py"
done
