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

# Each gives what its shell offers for the last of the words.
complete_in_bash() {
    bash -c 'source "$0"; COMP_WORDS=(spearhit "$@"); COMP_CWORD=$#; _spearhit; echo "${COMPREPLY[*]}"' \
        installed/share/bash-completion/completions/spearhit "$@"
}
complete_in_zsh() {
    # shellcheck disable=SC2016 # zsh expands these. Its own compadd works only at a prompt.
    zsh -fc 'fpath=($0); autoload _spearhit; compadd() { print -- ${(M)${(P)2}:#$PREFIX*} }
             words=(spearhit $@) CURRENT=$(($# + 1)) PREFIX=$@[-1]; _spearhit' \
        installed/share/zsh/site-functions "$@"
}
complete_in_fish() {
    fish --no-config -c "source installed/share/fish/vendor_completions.d/spearhit.fish
                         complete -C 'spearhit $*'" | cut -f 1
}
for shell in bash zsh fish; do
    diff <(echo review) <("complete_in_$shell" rev)
    diff <(echo probe) <("complete_in_$shell" endgame pr)
    diff <(echo --lines) <("complete_in_$shell" analyze --lin)
    diff <(echo --smallest) <("complete_in_$shell" endgame build --pieces 5 --sma)
done
echo "the installed copy, the tarball and the .deb all work"
