#!/bin/sh
# Usage: build.sh BUILD 'SYSTEM...' [-OPTION...]
# Makes BUILD/godot: the sample's project, with the add-on for `linux` or `windows` in its addons/.
# The options are those with which BUILD is configured.
set -eu

here=tools/clients/godot
build=$1
systems=$2
shift 2
project=$build/godot
addon=$project/addons/truewake

# curl and OpenSSL are left to the system, which has their certificates and keeps them patched.
bundled='lib(cjson|enet|icuuc|lua5.4|png16|sodium|sqlite3|uv|websockets|xxhash|zstd)\.so'

# Usage: copy_licence PACKAGE
copy_licence() {
    install -D -m 644 "/usr/share/doc/$1/copyright" "$addon/licences/$1.txt"
}

# Usage: rename_library NAME
# Under its own name, ours would hide the one that a graphics driver or another extension needs.
rename_library() {
    own=libtruewake-${1#lib}
    mv "$addon/bin/linux/$1" "$addon/bin/linux/$own"
    patchelf --set-soname "$own" "$addon/bin/linux/$own"
    patchelf --replace-needed "$1" "$own" "$addon"/bin/linux/libtruewake-*
}

# ICU's library names 30 MB of data, and levels/text/encoding.c needs none of it.
empty_icu_data() {
    data=$(patchelf --print-needed "$addon"/bin/linux/libicuuc.so.* | grep libicudata)
    echo "const char icudt${data##*.}_dat[64] = {0};" | cc -shared -s -x c -o "$addon/bin/linux/$data" -
}

linux() {
    $here/interface.sh "$build/godot-binding"
    tools/build/build.sh . "$build" "$@" truewake-godot
    rm -rf "$addon/bin/linux"
    install -D -s -t "$addon/bin/linux" "$build/libtruewake-godot.so"
    for library in $(ldd "$build/libtruewake-godot.so" | grep -E "$bundled" | awk '{ print $3 }'); do
        install -m 644 -t "$addon/bin/linux" "$library"
        copy_licence "$(dpkg-query --search "*/$(basename "$library")" | cut -d : -f 1 | head -n 1)"
    done
    empty_icu_data
    for library in icuuc icudata png16 sqlite3 zstd; do
        rename_library "$(basename "$addon/bin/linux/lib$library".so.*)"
    done
}

windows() {
    $here/interface.sh "$build/windows/godot-binding"
    tools/packaging/sdk/windows-build.sh . "$build/windows" truewake-godot
    install -D -s --strip-program=x86_64-w64-mingw32-strip -t "$addon/bin/windows" \
        "$build/windows/truewake-godot.dll"
    cp -r "$(tools/packaging/sdk/windows-libraries.sh)/licences" "$addon"
    for package in libxxhash-dev mingw-w64-x86-64-dev gcc-mingw-w64-base; do
        copy_licence $package
    done
}

# So that an exported game is given them.
list_dependencies() {
    printf '\n[dependencies]\n\nlinux.x86_64 = {\n'
    find "$addon/bin" -name '*.so.*' -printf '    "bin/linux/%f": "",\n' | sort
    echo '}'
}

# A game's scenes know scripts and shaders by these, so they must be the same in every build.
write_uids() {
    (cd "$project" && find addons sample -name '*.gd*' ! -name '*.uid') | while read -r file; do
        echo "uid://b$(echo "$file" | sha256sum | tr 9 g | cut -c 1-11)" >"$project/$file.uid"
    done
}

mkdir -p "$addon/bin"
for system in $systems; do
    case $system in
    linux) linux "$@" ;;
    windows) windows ;;
    *) echo "The add-on is for linux and windows, not for \"$system\"." >&2 && exit 2 ;;
    esac
done

find "$addon" -mindepth 1 -maxdepth 1 ! -name bin ! -name licences -exec rm -r {} +
cp -r $here/addon/. "$addon"
list_dependencies >>"$addon/truewake.gdextension"
tools/packaging/sdk/shaders.sh "$build/godot-binding"
cp "$build/godot-binding/sea.gdshaderinc" "$addon/drawing"
version=$(sed -n 's/^#define TRUEWAKE_VERSION "\(.*\)"/\1/p' tools/cli/main.c)
sed -i "s/^version=.*/version=\"$version\"/" "$addon/plugin.cfg"

rm -rf "$project/sample"
cp -r $here/sample "$project"
mv "$project/sample/project.godot" "$project/sample/export_presets.cfg" "$project"
cp levels/stock/levels/cove.png levels/stock/levels/regatta.lua "$project/sample/level"
write_uids

# Godot 4.6 may crash as it quits a headless import in which it first finds any extension.
mkdir -p "$project/.godot"
echo res://addons/truewake/truewake.gdextension >"$project/.godot/extension_list.cfg"
echo "$addon"
