#!/bin/sh
# Usage: check.sh SDK.zip FOLDER RECORDING...
# Unpacks the SDK, and plays the recordings through each of its libraries.
set -eu

archive=$(realpath "$1")
program=$(realpath "$(dirname "$0")/goldens.c")
folder=$(realpath -m "$2")
shift 2
rm -rf "$folder"
mkdir -p "$folder"
cp "$@" "$folder"
cd "$folder"
unzip -q "$archive"
sdk=$folder/truewake-sdk

strangers=$({
    objdump -p "$sdk/linux/libtruewake.so" | awk '/NEEDED/ { print $2 }'
    objdump -p "$sdk/windows/truewake.dll" | awk '/DLL Name/ { print $3 }'
} | grep -viE '^(libc|libm|libenet|ld-linux.*|kernel32|advapi32|msvcrt|ws2_32|winmm)\.' || true)
[ -z "$strangers" ] || { echo "The libraries also need: $strangers" >&2 && exit 1; }
ldd "$sdk/linux/libtruewake.so" | grep -q "$sdk/linux/libenet"

cc -I"$sdk/include" -o goldens "$program" -L"$sdk/linux" -ltruewake -Wl,-rpath,"$sdk/linux"
x86_64-w64-mingw32-gcc -I"$sdk/include" -o goldens.exe "$program" "$sdk/windows/truewake.lib"
cp "$sdk/windows/truewake.dll" .

# Without the overrides, Wine offers to download its Mono and its browser.
export WINEPREFIX="$folder/wine" WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=' LC_ALL=C.UTF-8
trap 'wineserver --wait; rm -rf "$WINEPREFIX"' EXIT
set -- ./*.twr
for path in scalar $(grep -o -m 1 -w avx2 /proc/cpuinfo); do
    for runner in ./goldens 'wine goldens.exe'; do
        printf '%-16s %-6s ' "$runner" "$path"
        # shellcheck disable=SC2086 # A runner may be two words.
        TRUEWAKE_SIMD=$path timeout 200 $runner "$@" 2>log || { cat log >&2 && exit 1; }
        rm 'sauvegardé-船.twr'
    done
done
