#!/bin/sh
# Usage: run.sh BUILD EXAMPLE
# Runs one example against a real server.
set -eu

build=$1

# Usage: from_manual PAGE PROGRAM LIBRARY
# Builds the first program on a page of the manual, as a reader would copy it.
from_manual() {
    # shellcheck disable=SC2016,SC2086 # Those are Markdown's fences; one argument for each flag.
    sed -n '/^```c$/,/^```$/ { /^```$/q; /^```/!p; }' "docs/$1.md" | ${CC:-cc} ${CFLAGS:-} -Wall -Werror \
        -Inet/include -Iserver/include -o "$build/$2" -x c - -L"$build" -l"$3"
}

case $2 in
love-cove | love-offing)
    # The game draws in software, with no display, and leaves a screenshot.
    TRUEWAKE_INCLUDE=net/include TRUEWAKE_LIBRARY=$build/libtruewake.so \
        SDL_VIDEODRIVER=offscreen LIBGL_ALWAYS_SOFTWARE=1 \
        TRUEWAKE_RULES=tests/examples/love/rules.lua TRUEWAKE_INTERMISSION=1 \
        tests/examples/serve.sh "$build" "${2#love-}" love tests/examples/love "$build/$2.png"
    ;;
python)
    # Debian installs python3-enet for its own Python, which need not be the first on PATH.
    TRUEWAKE=$build/truewake PYTHONPATH=tools/clients/examples/python \
        /usr/bin/python3 -B tests/examples/plain_client.py
    ;;
manual)
    from_manual client circle truewake
    LD_LIBRARY_PATH=$build tests/examples/serve.sh "$build" offing "$build/circle" >"$build/circle.log"
    grep -q 'at  *[1-9]\.[0-9] m/s' "$build/circle.log"
    tail -n 1 "$build/circle.log" | grep -x 'the player left'
    ;;
embed)
    from_manual embedding embed truewake-server
    tests/examples/embed.sh "$build"
    tests/examples/batching.sh "$build"
    ;;
no-socket) tests/examples/no_socket.sh "$build" ;;
shader)
    # The game holds sea.glsl against the simulation. These are the oldest dialects that it is for.
    for dialect in '120' '300 es\nprecision highp float;'; do
        printf '#version %b\n%s\nvoid main() {}\n' "$dialect" "$(cat net/include/truewake/sea.glsl)" |
            glslangValidator --stdin -S frag --quiet
    done
    ;;
*) echo "No example is called \"$2\"." >&2 && exit 2 ;;
esac
