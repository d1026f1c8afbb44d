#!/bin/sh
# Usage: cmake.sh BIN OPTION...
# Builds the project in game/ outside the checkout, with options that tell CMake where Truewake is, and
# runs its programs. BIN is the folder of a `truewake`, which serves the clients.
set -eu

bin=$1
shift
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
unset LD_LIBRARY_PATH

cp tests/deploy/game/CMakeLists.txt tools/clients/examples/c/pipes.c "$scratch"
# shellcheck disable=SC2016 # Those are Markdown's fences.
sed -n '/^```c$/,/^```$/ { /^```$/q; /^```/!p; }' docs/client.md >"$scratch/circle.c"
game=$scratch/build
{ cmake -S "$scratch" -B "$game" -G Ninja -DCMAKE_C_FLAGS='-Wall -Werror' "$@" && cmake --build "$game"; } \
    >"$scratch/log" 2>&1 || { cat "$scratch/log" >&2 && exit 1; }

for program in circle pipes; do
    objdump -p "$game/$program" | grep -q 'NEEDED *libtruewake'
    [ "$(objdump -p "$game/$program-static" | grep -c 'NEEDED *libtruewake')" -eq 0 ]
done
for form in '' -static; do
    tests/examples/serve.sh "$bin" offing "$game/circle$form" | tail -n 1 | grep -qx 'the player left'
    timeout 120 "$game/pipes$form" | tail -n 1 | grep -qx 'the player left'
done
