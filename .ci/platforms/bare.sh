#!/usr/bin/env bash
# ./run and then ./test work in a Debian 12 that has nothing installed, so scripts/packages.txt lacks
# nothing. It needs root, and tests what is committed. Arguments go to CTest.
# DEBIAN_MIRROR names a mirror other than debootstrap's own.
set -euo pipefail

[ "$(id -u)" -eq 0 ] || { echo "$0 needs root, for debootstrap and chroot" >&2; exit 1; }
bare=$(mktemp -d)
trap 'rm -rf --one-file-system "$bare"' EXIT
chmod 755 "$bare"
debootstrap --variant=minbase bookworm "$bare" ${DEBIAN_MIRROR:+"$DEBIAN_MIRROR"} | tail -n 1
mkdir "$bare/spearhit"
git archive HEAD | tar -x -C "$bare/spearhit"
cp /etc/hosts "$bare/etc"
# The root is thrown away, so nothing need reach the disk or start a service.
echo force-unsafe-io >"$bare/etc/dpkg/dpkg.cfg.d/unsafe-io"
printf '#!/bin/sh\nexit 101\n' | install /dev/stdin "$bare/usr/sbin/policy-rc.d"

# Of this machine's settings, only its way to the network goes in.
environment=(PATH=/usr/sbin:/usr/bin:/sbin:/bin HOME=/root)
for name in http_proxy https_proxy no_proxy; do
    [ -z "${!name:-}" ] || environment+=("$name=${!name}")
done
if [ -n "${NODE_EXTRA_CA_CERTS:-}" ]; then
    cp "$NODE_EXTRA_CA_CERTS" "$bare/etc/extra-authorities.pem"
    environment+=(NODE_EXTRA_CA_CERTS=/etc/extra-authorities.pem)
fi

# The mounts and any process left over end with the command.
inside() {
    # shellcheck disable=SC2016 # the inner shell expands these
    unshare --mount --pid --fork --kill-child --mount-proc="$bare/proc" sh -ec '
        mount --rbind /dev "$0/dev"; mount --rbind /sys "$0/sys"; chroot "$0" "$@"' \
        "$bare" env -i -C /spearhit "${environment[@]}" "$@" </dev/null
}

# The build leaves out what it lacks a package for, so each such part is looked for.
inside ./run | grep -F '8-11??'
inside test -s build/page/app.js
inside bash -c 'grep -m 1 url <(build/spearhit serve --port 0 --no-open --json)'
inside ./test --no-tests=error "$@"
inside ctest --test-dir build -N | grep web_site_offline
inside grep HAVE_OPEN_MPI:INTERNAL=1 build/CMakeCache.txt
inside mpirun --version
echo "./run and ./test work in a bare Debian"
