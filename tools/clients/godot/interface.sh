#!/bin/sh
# Usage: interface.sh FOLDER
# Has Godot write the header of its C interface there, unless it has already.
set -eu

[ ! -e "$1/gdextension_interface.h" ] || exit 0
godot=$("$(dirname "$0")/engine.sh")
mkdir -p "$1"
cd "$1"
"$godot" --headless --quiet --dump-gdextension-interface >/dev/null
