#!/bin/sh
# Usage: windows-build.sh SOURCE TREE [-OPTION...] [TARGET...]
# As tools/build/build.sh, but for Windows, with our dependencies where pkg-config finds them.
set -eu

here=$(cd "$(dirname "$0")" && pwd)
tools=$(realpath "$here/../../build")
prefix=$("$here/windows-libraries.sh")
source=$1 tree=$2
shift 2
# CMake would go on linking the libraries that it found in an earlier prefix.
"$tools/build.sh" "$source" "$tree" "--toolchain=$tools/toolchains/mingw.cmake" '-Upkgcfg_lib_*' \
    "-DCMAKE_PREFIX_PATH=$prefix" "$@"
