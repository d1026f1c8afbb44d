#!/bin/sh
# Usage: no_socket.sh BUILD
# Builds the examples in C that need no socket, runs them, and sees that they open none.
set -eu

build=$(cd "$1" && pwd)
examples=tools/clients/examples/c
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

run() {
    name=$1
    shift
    ${CC:-cc} -Wall -Werror -Inet/include -Iserver/include -o "$scratch/$name" "$examples/$name.c" \
        -L"$build" -ltruewake-server -lm
    LD_LIBRARY_PATH=$build timeout 120 strace --follow-forks --seccomp-bpf --quiet=all --signal=none \
        --trace=socket,socketpair --output="$scratch/sockets" "$scratch/$name" "$@" >"$scratch/out"
    [ ! -s "$scratch/sockets" ] || { cat "$scratch/sockets" && exit 1; }
}

[ "$(wc -l <"$examples/offline.c")" -lt 100 ]
run offline "$scratch/race.twr"
tail -n 1 "$scratch/out" | grep '"Skipper"' | grep '"bot 5"'
"$build/truewake" replay verify "$scratch/race.twr"

run pipes
grep '^under way at' "$scratch/out"
grep -x 'the player left' "$scratch/out"
