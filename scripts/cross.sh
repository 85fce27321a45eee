#!/usr/bin/env bash
# Builds Spearhit for another machine, in build-windows or build-arm64, on Debian 12.
# Usage: scripts/cross.sh windows|arm64 [TARGET]...
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

# Where this system gets zstd, newest first, as lines of "address suite component".
repositories() {
    LC_ALL=C apt-cache madison libzstd1 |
        awk '$NF == "Packages" { sub("/", " ", $6); if (!seen[$5 $6]++) print $5, $6 }' | grep . ||
        { say "apt has no lists of packages. Run: apt-get update"; return 1; }
}

# own_apt FOLDER SOURCES ARGUMENT...: apt-get for arm64, with sources, lists and downloads of its
# own in FOLDER, so that the system's stay as they are.
own_apt() {
    local folder=$1
    mkdir -p "$folder/lists/partial" "$folder/archives/partial"
    echo "$2" >"$folder/sources.list"
    shift 2
    local options=(-qq -o "Dir::State=$folder" -o "Dir::Cache=$folder" -o Dir::State::status=/dev/null
        -o "Dir::Etc::SourceList=$folder/sources.list" -o Dir::Etc::SourceParts=-
        -o Debug::NoLocking=true -o APT::Architecture=arm64 -o APT::Architectures=arm64)
    (cd "$folder" && quietly apt-get "${options[@]}" update && quietly apt-get "${options[@]}" "$@")
}

# fetch_source PACKAGE FOLDER: Debian has no build of the package for Windows.
# A mirror may lack the sources of an update that it lists.
fetch_source() {
    local repository
    while read -r repository; do
        say "Fetching the source of $1 from $repository"
        if own_apt "$2.apt" "deb-src $repository" source "$1"; then
            mv "$2.apt/$1"-*/ "$2"
            rm -rf "$2.apt"
            return
        fi
    done < <(repositories)
    return 1
}

# build_sqlite SOURCE PREFIX. src/platform/windows/native.h says why CreateFileW is replaced.
build_sqlite() {
    say "Building SQLite for Windows."
    quietly make -C "$1" -f Makefile.linux-gcc TOP=. sqlite3.c
    quietly x86_64-w64-mingw32-gcc -c -Os -w -DCreateFileW=create_private_file -D_KERNEL32_ \
        -DSQLITE_OMIT_LOAD_EXTENSION "$1/sqlite3.c" -o "$1/sqlite3.o"
    install -D -m 644 -t "$2/include" "$1/sqlite3.h"
    x86_64-w64-mingw32-ar rcs "$1/libsqlite3.a" "$1/sqlite3.o"
    install -D -m 644 -t "$2/lib" "$1/libsqlite3.a"
}

# build_microhttpd SOURCE PREFIX
build_microhttpd() {
    say "Building libmicrohttpd for Windows."
    (cd "$1" && quietly ./configure --host=x86_64-w64-mingw32 --prefix="$2" \
        --disable-{shared,https,doc,examples,curl,bauth,dauth,httpupgrade,postprocessor})
    quietly make -C "$1" -j "$(cores)" install
}

fetch_arm64_libraries() {
    local package link libraries sources
    say "Fetching Debian's libraries for arm64."
    sources=$(repositories | sed 's/^/deb /')
    mapfile -t libraries < <(packages_for arm64-libraries)
    own_apt "$1.apt" "$sources" install --download-only --no-install-recommends "${libraries[@]}"
    # The compiler has the C library's headers already, and two versions do not mix.
    rm "$1.apt"/archives/{libc6-dev,linux-libc-dev}_*.deb
    for package in "$1.apt"/archives/*.deb; do
        dpkg-deb --extract "$package" "$1.apt/root"
    done
    # Links must lead within the folder, not to this machine's files.
    find "$1.apt/root" -type l -lname '/*' | while read -r link; do
        ln -sfnr "$1.apt/root$(readlink "$link")" "$link"
    done
    rm -rf "$1"
    mv "$1.apt/root" "$1"
    rm -rf "$1.apt"
}

machine=${1:-}
folder=build-$machine
case $machine in
windows)
    install_packages run windows
    here=$root/$folder
    [ -d "$here/zstd" ] || fetch_source libzstd "$here/zstd"
    for name in uchardet sqlite3 libmicrohttpd; do
        [ -d "$here/$name" ] || fetch_source "$name" "$here/$name"
    done
    [ -e "$here/root/lib/libsqlite3.a" ] || build_sqlite "$here/sqlite3" "$here/root"
    [ -e "$here/root/lib/libmicrohttpd.a" ] || build_microhttpd "$here/libmicrohttpd" "$here/root"
    options=(-DSPEARHIT_ZSTD_SOURCE="$here/zstd" -DSPEARHIT_UCHARDET_SOURCE="$here/uchardet"
        -DCMAKE_FIND_ROOT_PATH="$here/root")
    ;;
arm64)
    install_packages run arm64
    [ -d "$root/$folder/root/usr/include/uchardet" ] || fetch_arm64_libraries "$root/$folder/root"
    options=(-DCMAKE_SYSROOT="$root/$folder/root" -DSPEARHIT_TESTS=ON)
    ;;
*)
    say "Usage: $0 windows|arm64 [TARGET]..."
    exit 2
    ;;
esac
shift
[ $# -gt 0 ] || set -- spearhit
configure "$folder" -DCMAKE_TOOLCHAIN_FILE="$root/cmake/$machine.cmake" "${options[@]}"
build "$folder" --target "$@"
