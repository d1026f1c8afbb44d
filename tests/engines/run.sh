#!/bin/sh
# Usage: run.sh BUILD mono|dotnet
# Checks the C# binding and the engines' pages under one runtime.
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
    cp "$work/old/libtruewake.so" "$work/old/libtruewake-server.so"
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

# Usage: compile_for_unity [OPTION...]
compile_for_unity() {
    mcs -unsafe -warn:4 -warnaserror -define:UNITY_5_3_OR_NEWER -r:System.Numerics -out:"$work/tests.exe" \
        -recurse:'tools/clients/csharp/*.cs' tests/engines/csharp/*.cs tests/engines/stand-ins/UnityEngine.cs \
        "$work"/unity-*.cs "$@"
}

case $2 in
mono)
    check_shaders
    copy_scripts unity
    compile_for_unity
    run_tests mono "$work/tests.exe"
    compile_for_unity -define:TRUEWAKE_SERVER
    run_tests mono "$work/tests.exe" HeaderTests ServerTests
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
*) echo "No runtime is called \"$2\"." >&2 && exit 2 ;;
esac
