#!/bin/sh
# Usage: run.sh BUILD SUITE
# `prepare` makes a project of the sample, the add-on, the manual's scripts and this folder, and tries
# it in the editor. Each other suite then runs in that.
set -eu

build=$(realpath "$1")
suite=$2
project=$build/godot-test
godot=$(tools/clients/godot/engine.sh)
home=$project.homes/$suite
log=$home/log
rm -rf "$home" && mkdir -p "$home"
export XDG_DATA_HOME="$home" XDG_CONFIG_HOME="$home" XDG_CACHE_HOME="$project.homes/cache"
export TRUEWAKE="$build/truewake" PICTURES="$build/godot-pictures"

fail() {
    grep -v '^.\[[0-9;]*m*\[\|^\[ ' "$log" | tail -n 60
    echo "$suite: $1" >&2
    exit 1
}

# The editor reports a fault and still exits with 0.
edit() {
    timeout 600 "$godot" --headless --path "$project" "$@" >"$log" 2>&1 || fail 'the editor failed'
    ! grep -q 'ERROR\|WARNING' "$log" || fail 'the editor complained'
}

# Usage: play COMMAND...
play() {
    timeout 600 "$@" -- "${script:-$suite}" >"$log" 2>&1 || fail 'a test failed'
    ! grep -q 'leaked\|still in use' "$log" || fail 'the engine found a leak'
    grep '^godot: ' "$log" || fail 'it did not finish'
}

play_in_a_window() {
    play xvfb-run --auto-servernum "$godot" --path "$project" --audio-driver Dummy --resolution "$1"
}

check_libraries() {
    common='c|m|dl|pthread|gcc_s|stdc\+\+|z|cap|curl|ssl|crypto'
    for name in $(patchelf --print-needed "$1"/*); do
        [ -e "$1/$name" ] || echo "$name" | grep -qE "^(ld-linux.*|lib($common))\.so" ||
            fail "the add-on needs $name, and does not bring it"
    done
    [ "$(du -sm "$1" | cut -f 1)" -lt 12 ] || fail 'the libraries take 12 MB or more'
}

prepare() {
    : >"$log"
    check_libraries "$build/godot/addons/truewake/bin/linux"
    rm -rf "$project"
    mkdir -p "$project/.godot"
    cp "$build/godot/.godot/extension_list.cfg" "$project/.godot"
    cp -r "$build/godot/addons" "$build/godot/sample" "$project"
    cp -r tests/godot "$project/tests"
    sed 's|res://sample/main.tscn|res://tests/support/runner.tscn|
        s|plugin.cfg"|&, "res://tests/editor/plugin.cfg"|' "$build/godot/project.godot" |
        cat - tests/godot/strict.cfg >"$project/project.godot"
    sed "s|^custom_template/release=.*|custom_template/release=\"$(realpath "$godot")-template-release\"|" \
        "$build/godot/export_presets.cfg" >"$project/export_presets.cfg"
    mkdir "$project/manual"
    awk -v folder="$project/manual" '/^```/ { file = "" } file { print >file }
        /^```gdscript/ { file = folder "/script" ++count ".gd" }' docs/godot.md
    edit --import # Also, Godot shows no extension's help on its very first start.
    edit --editor -- editor
    grep '^godot: ' "$log" || fail 'it did not finish'
}

check_script() {
    "$godot" --headless --path "$project" --check-only --script "$1" >"$log" 2>&1 && ! grep -q ERROR "$log"
}

check_scripts() {
    scripts=$(cd "$project" && find addons sample tests manual -name '*.gd')
    for each in $scripts; do
        check_script "res://$each" || fail "$each does not pass"
    done
    # The check must notice a declaration without a type, in an add-on too.
    mkdir -p "$project/addons/.trial"
    printf 'extends Node\nvar untyped = 1\n' >"$project/addons/.trial/bad.gd"
    ! check_script res://addons/.trial/bad.gd || fail 'a bad script passes'
    grep -q 'no static type' "$log" || fail 'a bad script fails for the wrong reason'
    echo "godot: $(echo "$scripts" | wc -l) scripts pass --check-only"
}

case $suite in
prepare) prepare ;;
scripts) check_scripts ;;
surface) play_in_a_window 256x256 ;;
pictures) play_in_a_window 1280x720 ;;
exported)
    mkdir "$home/game"
    edit --export-release Linux "$home/game/regatta.x86_64"
    cd "$home"
    script=sample play game/regatta.x86_64 --headless
    ;;
*) play "$godot" --headless --path "$project" ;;
esac
