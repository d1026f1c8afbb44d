#!/bin/sh
# Usage: windows-libraries.sh
# Builds our dependencies for Windows as static libraries, once, and prints the prefix that holds them.
# All is kept in the folder WINDOWS_CACHE, which any number of source trees may share.
set -eu

here=$(cd "$(dirname "$0")" && pwd)
root=$(realpath "$here/../../..")
toolchain=$root/tools/build/toolchains/mingw.cmake
cache=$(realpath -m "${WINDOWS_CACHE:-$root/build/windows-cache}")
recipe=$(cat "$here"/libraries/* "$toolchain" | sha256sum | cut -c 1-12)
prefix=$cache/prefix-$recipe

build() {
    "$here/fetch-source.sh" "$cache/sources" icu libwebsockets sqlite3 curl libsodium libzstd libuv1 \
        libpng1.6 zlib lua5.4 cjson enet
    echo 'Building the libraries for Windows' >&2
    "$root/tools/build/build.sh" "$here/libraries" "$prefix.build" "--toolchain=$toolchain" \
        "-DSOURCES=$cache/sources" "-DCMAKE_INSTALL_PREFIX=$prefix" all
    cmake --install "$prefix.build" >/dev/null
    rm -r "$prefix.build"
    touch "$prefix/complete"
}

mkdir -p "$cache"
exec 9>"$cache/lock"
[ -e "$prefix/complete" ] || flock 9
[ -e "$prefix/complete" ] || build
echo "$prefix"
