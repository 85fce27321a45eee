#!/usr/bin/env bash
# An installed copy, the tarball and the .deb each work outside the checkout, and a program links
# against the libraries, which export only the public names.
set -euo pipefail

checkout=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cmake --install build --prefix "$scratch/installed" >/dev/null
(cd build && cpack -B "$scratch/packages" >/dev/null)
cd "$scratch"
mkdir tarball
tar -xzf packages/*.tar.gz -C tarball --strip-components 1
dpkg-deb -x packages/*.deb deb

for prefix in installed tarball deb/usr; do
    "$prefix/bin/spearhit" review --moves "11-16 23-18 16-20 24-19 8-11 19-15" --nodes 20000 |
        grep -F '8-11??' >/dev/null
done

pkg_config_file=$(find "$scratch/installed" -name spearhit.pc)
libraries=$(dirname "$(dirname "$pkg_config_file")")
exported() {
    nm --defined-only --extern-only --format=just-symbols "$@" | grep . | sort
}
public=$(grep -ohE '\bspear_[a-z_]+\(' installed/include/spearhit/*.h | tr -d '(' | sort)
diff <(echo "$public") <(exported --dynamic "$libraries/libspearhit.so")
diff <(echo "$public") <(exported "$libraries/libspearhit.a")

read -ra flags < <(pkg-config --cflags --libs "$pkg_config_file")
cc "$checkout/examples/analyse/analyse.c" "${flags[@]}" -o by-pkg-config
cmake -S "$checkout/examples/analyse" -B by-cmake -DCMAKE_PREFIX_PATH="$scratch/tarball" >/dev/null
cmake --build by-cmake >/dev/null
for program in ./by-pkg-config by-cmake/analyse; do
    LD_LIBRARY_PATH=$libraries "$program" | grep -F '"best":"19-15"' >/dev/null
done

grep -q '^\.SS endgame probe' installed/share/man/man1/spearhit.1
complete_last() {
    bash -c 'source "$0"; COMP_WORDS=(spearhit "$@"); COMP_CWORD=$#; _spearhit; echo "${COMPREPLY[*]}"' \
        installed/share/bash-completion/completions/spearhit "$@"
}
[ "$(complete_last rev)" = review ]
[ "$(complete_last endgame pr)" = probe ]
[ "$(complete_last analyze --li)" = --lines ]
echo "the installed copy, the tarball and the .deb all work"
