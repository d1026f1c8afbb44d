#!/bin/sh
# Usage: build.sh BUILD
# Builds the first release from git, by its own Makefile, in BUILD/release.
set -eu

commit=c0a4e19686b6df6b7a65fd509040cf4db35b9cf9
release=$1/release

if [ "$(cat "$release/commit.txt" 2>/dev/null)" != $commit ]; then
    git cat-file -e "$commit^{commit}" 2>/dev/null ||
        { echo "This needs commit $commit, so a clone with all its history." >&2 && exit 1; }
    rm -rf "$release"
    mkdir -p "$release"
    git archive $commit | tar -x -C "$release"
    echo $commit >"$release/commit.txt"
fi

make -C "$release" -j"${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" all web-pack BUILD=build CFLAGS=-O1 \
    CC="${CMAKE_C_COMPILER_LAUNCHER:+$CMAKE_C_COMPILER_LAUNCHER }${CC:-cc}" >"$release/build.log" 2>&1 ||
    { cat "$release/build.log" >&2 && exit 1; }
