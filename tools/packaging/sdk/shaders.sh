#!/bin/sh
# Usage: shaders.sh FOLDER
# Writes the sea's surface in GLSL, HLSL and Godot's language, all from the first.
set -eu

sea=net/include/truewake/sea.glsl
mkdir -p "$1"
cp $sea "$1"
sed '1s/, for .*/, for HLSL./; s/\<vec\([234]\)\>/float\1/g; s/\<fract(/frac(/g' $sea >"$1/sea.hlsl"
sed '1s/, for .*/, for Godot 4./' $sea >"$1/sea.gdshaderinc"
