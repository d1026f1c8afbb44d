#!/bin/sh
# Usage: run.sh BUILD PLATFORM
# Replays the golden recordings on a platform, with each of its builds of the hull kernel.
set -eu

platform=$2
tree=$1/determinism/$platform
runner=''
paths=scalar
set -- "--toolchain=$PWD/tools/build/toolchains/$platform.cmake"

case $platform in
gcc-O? | clang-O?)
    set --
    export CC="${platform%-*}" CFLAGS="-${platform#*-}" CPPFLAGS='' LDFLAGS=''
    if [ "$(uname -m)" = x86_64 ]; then
        paths='scalar avx2'
        grep -qw avx2 /proc/cpuinfo || runner='qemu-x86_64 -cpu max'
    fi
    ;;
i686) runner='qemu-i386 -cpu max' paths='scalar avx2' ;;
aarch64 | s390x) runner=qemu-$platform ;;
wasm32) runner='node --no-warnings --experimental-wasi-unstable-preview1 tests/determinism/wasi.mjs' ;;
*) echo "No platform is called \"$platform\"." >&2 && exit 2 ;;
esac

log=$(tools/build/build.sh tests/determinism "$tree" "$@" 2>&1) || { echo "$log" >&2 && exit 1; }
for path in $paths; do
    printf '%-9s ' "$platform"
    $runner "$tree/check" "$path" tests/golden/physics-*/*.twr
done
