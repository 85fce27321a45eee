#!/usr/bin/env bash
# Builds all that a release offers, in build-release, on Debian 12: the site, the Windows program,
# the .deb, and the packages for Python and npm. Given a tag, it refuses one for another version.
# Usage: scripts/release.sh [vVERSION]
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"
cd "$root"

version=$(sed -n 's/^project(spearhit VERSION \([^ ]*\).*/\1/p' CMakeLists.txt)
[ "${1:-v$version}" = "v$version" ] || { say "The tag is $1, but CMakeLists.txt has $version."; exit 1; }
out=$root/build-release
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
rm -rf "$out"
mkdir "$out"

# archive NAME FOLDER
archive() {
    local name=spearhit-$version-$1
    cp -r "$2" "$scratch/$name"
    (cd "$scratch" && cmake -E tar cf "$out/$name.zip" --format=zip "$name")
}

install_packages run test release
say "Building the .deb and the site."
configure build
build build --target spearhit_{descriptions,shared,static} site
(cd build && quietly cpack -G DEB -B "$scratch/deb")
mv "$scratch"/deb/*.deb "$out"
archive site build/site

say "Building the packages for npm and Python."
quietly npm pack ./bindings/js --pack-destination "$out"
(cd bindings/python && quietly python3 -Bc 'import sys, build_wheel
build_wheel.build_wheel(sys.argv[1])' "$out")

say "Building the Windows program."
scripts/cross.sh windows
while read -r from to; do
    install -D -m 644 "$from" "$scratch/windows/$to"
done <<LIST
build-windows/spearhit.exe spearhit.exe
LICENSE LICENSE.txt
build-windows/zstd/LICENSE licences/zstd.txt
build-windows/uchardet/COPYING licences/uchardet.txt
build-windows/libmicrohttpd/COPYING licences/libmicrohttpd.txt
/usr/share/doc/fonts-dejavu-core/copyright licences/dejavu.txt
build/site/notices.txt licences/page.txt
LIST
x86_64-w64-mingw32-strip "$scratch/windows/spearhit.exe"
chmod +x "$scratch/windows/spearhit.exe"
archive windows "$scratch/windows"

(cd "$out" && sha256sum -- * | tee "$scratch/sums")
mv "$scratch/sums" "$out/SHA256SUMS"
