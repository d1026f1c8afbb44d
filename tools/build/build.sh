#!/bin/sh
# Usage: build.sh SOURCE TREE [-OPTION...] [TARGET...]
# Builds targets of the CMake project SOURCE in the folder TREE, which is configured first if its
# options have changed. Takes CC, CFLAGS, CPPFLAGS, LDFLAGS, LDLIBS and V from the environment.
set -eu

source=$1
mkdir -p "$2"
tree=$(cd "$2" && pwd)
shift 2

# A cross build takes none of the flags that are meant for the host.
case $* in *--toolchain*) CFLAGS=-O2 CPPFLAGS='' LDFLAGS='' LDLIBS='' ;; esac
export CFLAGS="${CPPFLAGS:-} ${CFLAGS--O2 -g}" LDFLAGS="${LDFLAGS:-}"

# CMake reads the environment only into an empty cache.
environment="$PWD $tree ${CMAKE_C_COMPILER_LAUNCHER:-} ${CC:-} ${CXX:-} $CFLAGS $LDFLAGS ${LDLIBS:-}"
if [ "$environment" != "$(cat "$tree/environment.txt" 2>/dev/null)" ]; then
    rm -f "$tree/CMakeCache.txt"
    printf '%s\n' "$environment" >"$tree/environment.txt"
fi

configure() {
    for word; do
        shift
        case $word in -*) set -- "$@" "$word" ;; esac
    done
    [ -e "$tree/CMakeCache.txt" ] && [ "$*" = "$(cat "$tree/options.txt" 2>/dev/null)" ] && return
    rm -f "$tree/options.txt"
    cmake -S "$source" -B "$tree" -G Ninja --no-warn-unused-cli -U 'TRUEWAKE_*' -DCMAKE_BUILD_TYPE=None \
        ${LDLIBS:+"-DCMAKE_C_STANDARD_LIBRARIES=$LDLIBS"} "$@" >"$tree/configure.log" ||
        { cat "$tree/configure.log" >&2 && rm -f "$tree/CMakeCache.txt" && exit 1; }
    printf '%s\n' "$*" >"$tree/options.txt"
}
configure "$@"

while [ $# -gt 0 ] && [ "${1#-}" != "$1" ]; do shift; done
cmake --build "$tree" ${V:+--verbose} -- ${KEEP_GOING:+-k0} "$@" >&2
