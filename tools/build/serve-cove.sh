#!/bin/sh
# Usage: serve-cove.sh TRUEWAKE FOLDER [OPTION...]
# Serves the cove with bots, and keeps it in FOLDER from one run to the next.
set -eu

truewake=$1
folder=$2
shift 2

# These choose what is recorded, or make it another game than the one that is kept.
own=
for name in record record-dir resume rules config; do
    variable=TRUEWAKE_$(echo "$name" | tr a-z- A-Z_)
    [ -z "$(printenv "$variable")" ] || own=$variable
    for word in "$@"; do
        [ "${word%%=*}" != "--$name" ] || own=--$name
    done
done

# Defaults go by the environment, so that an option can overrule them.
if [ -n "$own" ]; then
    echo "With $own, the cove in $folder is left as it is." >&2
elif mkdir -p "$folder" && ! flock --nonblock "$folder" true; then
    echo "Another server has the cove in $folder. This is a fresh one, and is not kept." >&2
    export TRUEWAKE_PORT="${TRUEWAKE_PORT:-0}"
else
    echo "The cove is kept in $folder. Delete that to start afresh." >&2
    export TRUEWAKE_RECORD_CAP="${TRUEWAKE_RECORD_CAP:-100}"
    set -- --record-dir "$folder" --resume "$folder" "$@"
fi
exec "$truewake" serve cove --bots 9 "$@"
