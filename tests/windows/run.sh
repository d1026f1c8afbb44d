#!/bin/sh
# Usage: run.sh BUILD [ONLY]
# Unpacks the SDK as a user would, and runs what it holds for Windows under Wine.
set -eu

here=$(cd "$(dirname "$0")" && pwd)
root=$(realpath "$here/../..")
build=$(realpath "$1")
work="$build/windows-test/Zoë's 船"
sdk=$work/truewake-sdk
rm -rf "$build/windows-test"
mkdir -p "$work"
cd "$work"
unzip -q "$build/truewake-sdk.zip"

fail() {
    echo "$*" >&2
    exit 1
}

check_needs() {
    own='advapi32|bcrypt|crypt32|dbghelp|iphlpapi|kernel32|msvcrt|ole32|secur32|shell32|user32|userenv|winmm|ws2_32'
    strangers=$({
        objdump -p "$sdk/linux/libtruewake.so" | awk '/NEEDED/ { print $2 }'
        objdump -p "$sdk"/windows/*.dll "$sdk"/windows/*.exe | awk '/DLL Name/ { print $3 }'
    } | grep -viE "^(libc|libm|libenet|ld-linux.*|$own)\." || true)
    [ -z "$strangers" ] || fail "The SDK also needs: $strangers"
    ldd "$sdk/linux/libtruewake.so" | grep -qF "$sdk/linux/libenet" || fail 'ENet is not found beside the library.'
    strangers=$(objdump -p "$sdk"/windows/*.dll | awk '/^\t\[ *[0-9]+\] [A-Za-z_]/ && $NF !~ /^tw_/ { print $NF }')
    [ -z "$strangers" ] || fail "The DLLs also export: $strangers"
}

# These take a name in the user's code page, so they fail on most letters. platform/ has others.
check_no_narrow_paths() {
    narrow='fopen|freopen|open|creat|l?stat|access|mkdir|rmdir|chdir|getcwd|opendir|remove|rename|unlink|truncate'
    found=$(find "$build/windows/CMakeFiles" -name '*.c.obj' -exec x86_64-w64-mingw32-nm -A -u {} + |
        grep -E " (__imp_)?_?($narrow)(64)?$" || true)
    [ -z "$found" ] || fail "A path is not taken as UTF-8: $found"
}

# Usage: compile PROGRAM SOURCE LIBRARY
compile() {
    x86_64-w64-mingw32-gcc-posix -I"$sdk/include" -o "$1.exe" "$2" "$sdk/windows/$3.lib"
    cp "$sdk/windows/$3.dll" .
}

check_libraries() {
    cp -r "$root"/tests/golden/physics-* .
    set -- physics-*/*.twr
    cc -I"$sdk/include" -o goldens "$here/goldens.c" -L"$sdk/linux" -ltruewake -Wl,-rpath,"$sdk/linux"
    compile goldens "$here/goldens.c" truewake
    ./goldens "$@"
    for path in scalar $(grep -o -m 1 -w avx2 /proc/cpuinfo); do
        rm 'sauvegardé-船.twr'
        printf 'truewake.dll, %s: ' "$path"
        TRUEWAKE_SIMD=$path timeout 200 wine goldens.exe "$@"
    done

    compile offline "$root/tools/clients/examples/c/offline.c" truewake-server
    timeout 200 wine offline.exe race.twr >race.log || fail "The offline race failed: $(cat race.log)"
    printf 'truewake-server.dll: '
    "$build/truewake" replay verify race.twr
}

# Without the overrides, Wine offers to download its Mono and its browser. Its server stays, since
# each start of it takes seconds.
export WINEPREFIX="$build/windows-test/wine" WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=' LC_ALL=C.UTF-8
mkdir -p "$WINEPREFIX"
wineserver --persistent
trap 'wineserver --kill; wineserver --wait' EXIT
wineboot >wineboot.log 2>&1 </dev/null || fail "Wine does not start: $(cat wineboot.log)"

if [ -z "${2:-}" ]; then
    check_needs
    check_no_narrow_paths
    check_libraries
fi
python3 -B "$here/check.py" "$build" "$sdk" "${2:-}"
