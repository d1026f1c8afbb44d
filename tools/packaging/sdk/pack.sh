#!/bin/sh
# Usage: pack.sh BUILD
# Builds the libraries and the command for Windows, and packs them with Linux's libraries, the page,
# the binding and the shaders.
set -eu

build=$(realpath "$1")
sdk=$build/truewake-sdk
here=$(dirname "$0")

"$here/windows-build.sh" . "$build/windows" truewake-shared truewake-server-shared truewake

rm -rf "$sdk" "$sdk.zip"
install -D -m 644 -t "$sdk/include/truewake" net/include/truewake/*.h server/include/truewake/*.h
install -D -m 644 -t "$sdk/linux" "$build/self-contained/libtruewake.so" "$build/libtruewake-server.so" \
    "$(ldd "$build/libtruewake.so" | awk '/libenet/ { print $3 }')"
strip "$sdk/linux/libtruewake-server.so"
for file in truewake.exe truewake.dll truewake.lib truewake-server.dll truewake-server.lib; do
    install -D -m 644 -t "$sdk/windows" "$build/windows/$file"
done
x86_64-w64-mingw32-strip "$sdk"/windows/*.dll "$sdk/windows/truewake.exe"
cp -r "$build/web" "$sdk/windows"
"$here/shaders.sh" "$sdk/shaders"
cp -r tools/clients/csharp docs "$("$here/windows-libraries.sh")/licences" "$sdk"
for package in libxxhash-dev mingw-w64-x86-64-dev gcc-mingw-w64-base; do
    install -m 644 "/usr/share/doc/$package/copyright" "$sdk/licences/${package%-dev}.txt"
done
(cd "$build" && zip -qr truewake-sdk.zip truewake-sdk)
echo "$1/truewake-sdk.zip"
