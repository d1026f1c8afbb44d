#!/bin/sh
# Usage: pin.sh TRUEWAKE
# Records each scenario afresh, for the newest physics that the executable runs.
set -eu

truewake=$1
golden=$(dirname "$0")
physics=$("$truewake" --version | sed 's/.*(physics \([0-9]*\)).*/\1/')
folder=$golden/physics-$physics

if [ -e "$folder/RELEASED" ]; then
    echo "Physics $physics is released, so its outcomes are kept. Add a version instead." >&2
    exit 1
fi

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/unpacked"
for scenario in "$golden"/scenarios/*.json; do
    name=$(basename "$scenario" .json).twr
    "$truewake" run "$scenario" --record "$scratch/$name" >/dev/null
    "$truewake" replay cut "$scratch/$name" --unpacked -o "$scratch/unpacked/$name" >/dev/null
done
rm -rf "$folder"
mv "$scratch/unpacked" "$folder"
wc -c "$folder"/*.twr
