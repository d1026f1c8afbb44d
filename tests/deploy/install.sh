#!/bin/sh
# Usage: install.sh PACKAGE
# Installs outside the checkout in two ways, and uses what each installs: the Debian package; and the
# source archive that a clone of this repository's last commit makes.
set -eu

package=$(realpath "$1")
checkout=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
unset BUILD

# The first C program of a page of the manual, built as its reader would.
build_example() {
    # shellcheck disable=SC2016 # Those are Markdown's fences.
    sed -n '/^```c$/,/^```$/ { /^```$/q; /^```/!p; }' "$prefix/share/doc/truewake/$1.md" >"$1.c"
    # shellcheck disable=SC2046 # One argument for each flag.
    cc -Wall -Werror -o "$1" "$1.c" $(pkg-config --cflags --libs "$2")
    objdump -p "$1" | grep -q "NEEDED *lib$2.so.0"
}

completes() {
    bash -c '. "$1" && shift && COMP_WORDS=(truewake "$@") COMP_CWORD=$# && _truewake &&
        echo "${COMPREPLY[*]}"' - "$prefix/share/bash-completion/completions/truewake" "$@"
}

# Usage: use NAME SERVE-OPTION...
use() (
    mkdir "$scratch/$1"
    cd "$scratch/$1"
    shift
    truewake=$prefix/bin/truewake
    libraries=$(dirname "$(find "$prefix/lib" -name libtruewake.so.0)")
    export PKG_CONFIG_PATH="$libraries/pkgconfig" LD_LIBRARY_PATH="$libraries"
    build_example client truewake
    build_example embedding truewake-server
    # shellcheck disable=SC2046
    cc -o static client.c $(pkg-config --cflags truewake) "$libraries/libtruewake.a" \
        $(pkg-config --static --libs-only-l truewake | sed 's/-ltruewake//')

    "$truewake" serve --json --port 0 --bots 2 --seconds 100 "$@" >lines 2>log &
    server=$!
    trap 'kill $server' EXIT
    until grep -qs ready lines; do kill -0 "$server"; sleep 0.1; done
    ./client "127.0.0.1:$(jq .port lines)" | tail -n 1 | grep -qx 'the player left'
    curl -fs --noproxy '*' "http://127.0.0.1:$(jq .http_port lines)/" | grep -q '<script'
    curl -fs --noproxy '*' -o /dev/null "http://127.0.0.1:$(jq .http_port lines)/truewake.wasm"
    status=0
    "$truewake" serve --port "$(jq .port lines)" --seconds 1 2>/dev/null || status=$?
    echo "$status" >status-when-taken
    trap - EXIT
    kill "$server"
    wait "$server"
    "$truewake" replay verify --json "$(find . -name '*.twr')" |
        jq -en --slurpfile lines lines 'input | .ok and (.truncated | not) and .hash == $lines[1].hash' >/dev/null

    "$truewake" level check "$prefix/share/truewake/levels/cove.json" >/dev/null
    grep -q "^function game.boat(" "$prefix/share/truewake/lua/truewake.lua"
    MANWIDTH=100 man --warnings -M "$prefix/share/man" truewake 2>warnings | grep -q -- --max-players
    [ ! -s warnings ]
    [ "$(completes que) $(completes token k) $(completes serve co)" = 'query keygen cove' ]
    [ "$(completes serve cove --max-p)" = --max-players ]
)

root=$scratch/root
prefix=$root/usr
dpkg-deb --extract "$package" "$root"
(
    export PKG_CONFIG_SYSROOT_DIR="$root" PKG_CONFIG_ALLOW_SYSTEM_CFLAGS=1 PKG_CONFIG_ALLOW_SYSTEM_LIBS=1
    use packaged --config "$root/etc/truewake/server.json" --record-dir kept --resume kept
)
sed "s|=/usr/bin/|=$prefix/bin/|" "$root/lib/systemd/system/truewake.service" >"$scratch/truewake.service"
systemd-analyze verify --man=no "$scratch/truewake.service"

# systemd waits for the network, and retries a port that is taken for as long as that lasts.
for setting in Wants=network-online.target After=network-online.target Restart=on-failure \
    StartLimitIntervalSec=0; do
    grep -qx "$setting" "$scratch/truewake.service"
done
status=$(cat "$scratch/packaged/status-when-taken")
[ "$status" -ne 0 ]
[ "$(grep -c "^RestartPreventExitStatus=.*\<$status\>" "$scratch/truewake.service")" -eq 0 ]
echo 'install: the package serves the page, records and verifies, and its libraries link'
tests/deploy/cmake.sh "$prefix/bin" "-DCMAKE_PREFIX_PATH=$prefix"
echo 'install: a CMake project finds the package, and runs'

git clone --quiet "file://$checkout" "$scratch/clone"
tar -x -C "$scratch" -f "$scratch/clone/$(make -s -C "$scratch/clone" dist)"
prefix=$scratch/prefix
make -s -C "$scratch"/truewake-*/ web install PREFIX="$prefix" CFLAGS=-O0 >"$scratch/log" 2>&1 ||
    { cat "$scratch/log" >&2 && exit 1; }
rm -rf "$scratch/clone" "$scratch"/truewake-*/
use cloned --record match.twr
echo 'install: so does the archive of a clone'
