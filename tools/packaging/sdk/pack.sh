#!/bin/sh
# Usage: pack.sh BUILD [ENET-SOURCE]
# Builds the client library for Windows, and packs it with Linux's, the binding and the shaders.
set -eu

build=$(realpath "$1")
sdk=$build/truewake-sdk
enet=${2:+ON}

tools/packaging/sdk/windows-libraries.sh "$build/windows" "${2:-}"
tools/build/build.sh . "$build/windows/truewake" "--toolchain=$PWD/tools/build/toolchains/mingw.cmake" \
    "-DCMAKE_PREFIX_PATH=$build/windows" -DTRUEWAKE_SERVER=OFF "-DTRUEWAKE_ENET=${enet:-OFF}" truewake-shared

rm -rf "$sdk" "$sdk.zip"
install -D -m 644 -t "$sdk/include/truewake" net/include/truewake/*.h
install -D -m 644 -t "$sdk/linux" "$build/self-contained/libtruewake.so" \
    "$(ldd "$build/libtruewake.so" | awk '/libenet/ { print $3 }')"
install -D -m 644 -t "$sdk/windows" "$build/windows/truewake/truewake.dll" "$build/windows/truewake/truewake.lib"
x86_64-w64-mingw32-strip "$sdk/windows/truewake.dll"
tools/packaging/sdk/shaders.sh "$sdk/shaders"
cp -r tools/clients/csharp docs "$sdk"
for package in libenet-dev libsodium-dev libxxhash-dev libzstd-dev mingw-w64-x86-64-dev gcc-mingw-w64-base; do
    install -D -m 644 "/usr/share/doc/$package/copyright" "$sdk/licences/${package%-dev}.txt"
done
(cd "$build" && zip -qr truewake-sdk.zip truewake-sdk)
echo "$1/truewake-sdk.zip"
