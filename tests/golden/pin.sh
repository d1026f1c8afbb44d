#!/bin/sh
# Usage: pin.sh BUILD
# Records each scenario afresh, with a save and captures, for the newest physics that the executable runs.
set -eu

truewake=$1/truewake
golden=$(dirname "$0")
physics=$("$truewake" --version | sed 's/.*(physics \([0-9]*\)).*/\1/')
folder=$golden/physics-$physics

if [ -e "$folder/RELEASED" ]; then
    echo "Physics $physics is released, so its outcomes are kept. Add a version instead." >&2
    exit 1
fi

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir -p "$scratch/unpacked/stored"
for scenario in "$golden"/scenarios/*.json; do
    name=$(basename "$scenario" .json).twr
    "$truewake" run "$scenario" --record "$scratch/$name" >/dev/null
    "$truewake" replay cut "$scratch/$name" --unpacked -o "$scratch/unpacked/$name" >/dev/null
done
"$truewake" rehearse regatta --bots 3 --seconds 20 --record "$scratch/unpacked/stored/save.twr" >/dev/null
TRUEWAKE_PIN=$scratch/unpacked/stored tools/build/run-tests.sh "$1" captures/made_now
rm -rf "$folder"
mv "$scratch/unpacked" "$folder"
wc -c "$folder"/*.twr "$folder"/stored/*
