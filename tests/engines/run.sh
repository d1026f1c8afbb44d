#!/bin/sh
# Usage: run.sh BUILD mono|dotnet|sdk
# Checks the C# binding and the engines' pages under one runtime, or checks the SDK.
set -eu

build=$(realpath "$1")
work=$build/engines/$2
mkdir -p "$work"

# The scripts of a page, as a reader would copy them.
copy_scripts() {
    rm -f "$work/$1"-*.cs
    awk -v to="$work/$1-" '/^```/ { inside = /csharp/; n += inside; next } inside { print >(to n ".cs") }' \
        "docs/$1.md"
    cp .editorconfig "$work"
}

# Runs the binding's tests with a library that is too old for it, and then with ours.
run_tests() {
    mkdir -p "$work/old"
    echo 'unsigned tw_revision(void) { return 0; }' | ${CC:-cc} -shared -fPIC -o "$work/old/libtruewake.so" -x c -
    TRUEWAKE=$build/truewake LD_LIBRARY_PATH=$work/old timeout 600 "$@" old-library
    TRUEWAKE=$build/truewake LD_LIBRARY_PATH=$build timeout 600 "$@"
}

# Godot's language is a dialect of GLSL ES 3.00, and the file keeps to what they share.
check_shaders() {
    tools/packaging/sdk/shaders.sh "$work"
    # shellcheck disable=SC2016 # Those are Markdown's fences.
    sed -n '/^```hlsl/,/^```$/ { /^```/!p; }' docs/unity.md >"$work/test.vert.hlsl"
    echo 'float4 main(float3 at : POSITION) : SV_Position { return float4(lift(at), 1.0); }' >>"$work/test.vert.hlsl"
    glslangValidator --quiet -V -D -e main -o /dev/null "$work/test.vert.hlsl"
    printf '#version 300 es\n%s\nvoid main() {}\n' "$(cat "$work/sea.gdshaderinc")" |
        glslangValidator --stdin -S vert --quiet
}

# Debian has no ENet for Windows, but its headers show whether our transport compiles there.
compile_enet_for_windows() {
    mkdir -p "$work/enet/lib/pkgconfig"
    cp -r "$(pkg-config --variable=includedir libenet)/enet" "$work/enet"
    printf 'Name: ENet\nDescription: Headers\nVersion: 0\nCflags: -I"%s"\n' "$work/enet" \
        >"$work/enet/lib/pkgconfig/libenet.pc"
    tools/build/build.sh . "$work/windows" "--toolchain=$PWD/tools/build/toolchains/mingw.cmake" \
        "-DCMAKE_PREFIX_PATH=$work/enet;$build/windows" -DCMAKE_C_FLAGS='-O2 -Werror' -DTRUEWAKE_SERVER=OFF truewake-enet
}

case $2 in
mono)
    check_shaders
    copy_scripts unity
    mcs -unsafe -warn:4 -warnaserror -define:UNITY_5_3_OR_NEWER -r:System.Numerics -out:"$work/tests.exe" \
        -recurse:'tools/clients/csharp/*.cs' tests/engines/csharp/*.cs tests/engines/stand-ins/UnityEngine.cs \
        "$work"/unity-*.cs
    run_tests mono "$work/tests.exe"
    ;;
dotnet)
    export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_GENERATE_ASPNET_CERTIFICATE=0 \
        DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 \
        DOTNET_CLI_HOME="$work" DOTNET_ROOT="${DOTNET_ROOT:-$build/guests/dotnet/lib/dotnet}"
    dotnet=$DOTNET_ROOT/dotnet
    [ -e "$dotnet" ] ||
        micromamba create --quiet --yes --prefix "${DOTNET_ROOT%/lib/dotnet}" -c conda-forge dotnet-sdk=8
    copy_scripts godot-csharp
    "$dotnet" format whitespace tools/clients/csharp --folder --verify-no-changes
    "$dotnet" format whitespace tests/engines --folder --verify-no-changes
    # An empty folder is its only source of packages, since it needs none.
    mkdir -p "$work/no-packages"
    "$dotnet" build tests/engines --verbosity quiet --disable-build-servers --source "$work/no-packages" \
        --artifacts-path "$work" -p:Scripts="$work/godot-*.cs" -clp:NoSummary
    run_tests "$dotnet" "$work/bin/Tests/debug/Tests.dll"
    ;;
sdk)
    tests/engines/sdk/check.sh "$build/truewake-sdk.zip" "$work" tests/golden/physics-*/*.twr
    compile_enet_for_windows
    ;;
*) echo "No runtime is called \"$2\"." >&2 && exit 2 ;;
esac
