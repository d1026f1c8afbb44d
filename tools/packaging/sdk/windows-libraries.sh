#!/bin/sh
# Usage: windows-libraries.sh PREFIX [ENET-SOURCE]
# Builds our dependencies for Windows as static libraries, once, and describes them to pkg-config.
set -eu

here=$(cd "$(dirname "$0")" && pwd)
prefix=$(realpath -m "$1")
mingw=x86_64-w64-mingw32
flags='-O2 -ffunction-sections -Wa,-muse-unaligned-vector-move' # As in the toolchain file.
mkdir -p "$prefix/include" "$prefix/lib/pkgconfig"

# Usage: provide MODULE CFLAGS LIBS FUNCTION...
provide() {
    module=$1 cflags=$2 libs=$3
    shift 3
    [ ! -e "$prefix/lib/pkgconfig/$module.pc" ] || return 0
    echo "Building $module for Windows" >&2
    log=$prefix/$module.log
    trap 'tail "$log" >&2' EXIT
    ("$@") >"$log" 2>&1
    trap - EXIT
    printf 'Name: %s\nDescription: For Windows\nVersion: 0\nCflags: -I"%s" %s\nLibs: -L"%s" %s\n' \
        "$module" "$prefix/include" "$cflags" "$prefix/lib" "$libs" >"$prefix/lib/pkgconfig/$module.pc"
}

enter_source() {
    [ -e "$prefix/$1/debian/copyright" ] || "$here/fetch-source.sh" "$1" "$prefix/$1"
    cd "$prefix/$1"
}

# Usage: archive NAME COMPILER-ARGUMENT...
archive() {
    library=$prefix/lib/lib$1.a
    shift
    rm -f ./*.o "$library"
    # shellcheck disable=SC2086 # One argument for each flag.
    $mingw-gcc $flags -c "$@"
    $mingw-ar rcs "$library" ./*.o
}

zstd() {
    enter_source libzstd
    cp lib/zstd.h lib/zstd_errors.h "$prefix/include"
    archive zstd -DZSTD_DISABLE_ASM lib/common/*.c lib/compress/*.c lib/decompress/*.c
}

sodium() {
    enter_source libsodium
    autoreconf -i
    ./configure --host=$mingw --disable-shared CC=$mingw-gcc CFLAGS="$flags" CPPFLAGS= LDFLAGS=
    make -C src -j "$(nproc)"
    cp -r src/libsodium/include/sodium src/libsodium/include/sodium.h "$prefix/include"
    cp src/libsodium/.libs/libsodium.a "$prefix/lib"
}

enet() {
    mkdir -p "$prefix/enet"
    cd "$prefix/enet"
    cp -r "$1/include/enet" "$prefix/include"
    archive enet -I"$1/include" "$1"/*.c
}

provide libxxhash -DXXH_INLINE_ALL= '' cp "$(pkg-config --variable=includedir libxxhash)/xxhash.h" "$prefix/include"
provide libzstd '' -lzstd zstd
provide libsodium -DSODIUM_STATIC '-lsodium -lssp' sodium

if [ -n "${2:-}" ]; then
    [ -e "$2/include/enet/enet.h" ] || { echo "ENET_SOURCE: $2 holds no include/enet/enet.h" >&2 && exit 1; }
    rm -f "$prefix/lib/pkgconfig/libenet.pc"
    provide libenet '' '-lenet -lws2_32 -lwinmm' enet "$(realpath "$2")"
fi
