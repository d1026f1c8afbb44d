#!/bin/sh
# Usage: run.sh BUILD x86_64|aarch64
# Compiles and links both libraries for macOS, with warnings as errors. Linux cannot run them, and has
# none of their dependencies for macOS but the headers. So it checks that nothing else is left unresolved.
# Takes ZIG, the path of that compiler, from the environment.
set -eu

build=$(realpath "$1")
work=$build/macos/$2
export ZIG_GLOBAL_CACHE_DIR="$build/macos/zig-cache" ZIG_LOCAL_CACHE_DIR="$build/macos/zig-cache"

# The headers that were unpacked for Windows serve every system.
windows=$(tools/packaging/sdk/windows-libraries.sh)
mkdir -p "$work/prefix/lib/pkgconfig"
ln -sfn "$windows/include" "$work/prefix/include"
for file in "$windows"/lib/pkgconfig/*.pc; do
    sed '/^Libs:/d' "$file" >"$work/prefix/lib/pkgconfig/${file##*/}"
done

tools/build/build.sh . "$work/truewake" "--toolchain=$PWD/tools/build/toolchains/macos.cmake" "-DZIG=$ZIG" \
    "-DPROCESSOR=$2" "-DCMAKE_PREFIX_PATH=$work/prefix" -DTRUEWAKE_COMMAND=OFF \
    '-DCMAKE_C_FLAGS=-O0 -g0 -fno-sanitize=all -Werror' -DCMAKE_SHARED_LINKER_FLAGS=-Wl,-undefined,dynamic_lookup \
    truewake-shared truewake-server-shared

# __cpu_model is in the runtime of Apple's compiler, but not in zig's.
theirs='__cpu|cJSON|crypto|curl|enet|lua|luaL|luaopen|lws|png|randombytes|sodium|sqlite3|ucnv|utf8|uv|ZSTD'
for library in "$work"/truewake/libtruewake.dylib "$work"/truewake/libtruewake-server.dylib; do
    llvm-nm -m "$library" | grep -F '(undefined)' | grep -vF '(from libSystem)' >"$work/unresolved"
    grep -q ' _ZSTD_decompress$' "$work/unresolved"
    missing=$(grep -vE " _($theirs)_" "$work/unresolved" || true)
    [ -z "$missing" ] || { echo "$library lacks: $missing" >&2 && exit 1; }
done
echo "macOS on $2: both libraries compile and link"
