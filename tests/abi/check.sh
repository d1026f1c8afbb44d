#!/bin/sh
# Usage: check.sh BUILD [record]
# Fails if any line of recorded.txt has ceased to be true. `record` writes that file afresh.
set -eu
export LC_ALL=C

build=$1
recorded=tests/abi/recorded.txt
current=$build/abi.txt

describe() {
    python3 tests/abi/describe.py "$1"/truewake/*.h server/include/truewake/*.h \
        "$build/libtruewake-server.so" "$build/libtruewake.so"
}

if [ "$(getconf LONG_BIT)" != 64 ]; then
    echo "The record is of 64-bit layouts, so it cannot be checked here." >&2
    exit 1
fi

describe net/include >"$current"
if [ "${2:-}" = record ]; then
    cp "$current" "$recorded"
fi
broken=$(comm -23 "$recorded" "$current")
if [ -n "$broken" ]; then
    printf 'The ABI is broken. These no longer hold:\n%s\n' "$broken" >&2
    exit 1
fi

# The check must notice a member that is put in front of the others.
altered=$build/abi-altered
rm -rf "$altered" && cp -r net/include "$altered"
sed -i 's/^typedef struct tw_input {/& double intruder;/' "$altered/truewake/client.h"
describe "$altered" | comm -23 "$recorded" - | grep -q 'tw_input.rudder'

echo "abi: $(wc -l <"$recorded") facts hold, and $(comm -13 "$recorded" "$current" | wc -l) are new"
