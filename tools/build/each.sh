#!/bin/sh
# Usage: each.sh 'NAME...' COMMAND...
# Runs the command for each name, side by side, with the name as its last argument. Keeps each one's
# output together, and fails at the end if any has failed.
set -eu

names=$1
shift
# shellcheck disable=SC2016 # The inner shell expands these.
echo "$names" | xargs -n 1 -P "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" sh -c '
    output=$("$@" 2>&1) || { printf "%s\nFailed: %s\n" "$output" "$*" >&2 && exit 1; }
    [ -z "$output" ] || printf "%s\n" "$output"' - "$@"
