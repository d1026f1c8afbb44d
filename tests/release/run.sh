#!/bin/sh
# Usage: run.sh BUILD CHECK
# Holds what is in BUILD to one promise made to users of the release, which build.sh has built.
# The release's programs, and its tests of them, run as they were, from its own tree.
set -eu

here=$(realpath "$(dirname "$0")")
current=$(realpath "$1")
release=$current/release/build
checkout=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$current/release"

physics() { "$1/truewake" --version | sed 's/.*(physics \([0-9]*\)).*/\1/'; }

# A client that predicts needs the server's physics. So with a library that lacks it, the client must
# be refused for that reason, and with the current library it must play.
if [ "$(physics "$current")" -gt "$(physics "$release")" ]; then
    outdated=true libraries=$current
else
    outdated=false libraries="$release $current"
fi

# Usage: served LEVEL COMMAND...
served() { "$checkout/tests/examples/serve.sh" "$current" "$@"; }

# Usage: says PATTERN COMMAND...
says() {
    pattern=$1
    shift
    "$@" >"$scratch/said" 2>&1 && grep -q "$pattern" "$scratch/said" && return
    cat "$scratch/said" >&2
    echo "Expected success and \"$pattern\" of: $*" >&2
    return 1
}

# Usage: first_block LANGUAGE PAGE
first_block() { sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/ { /^\`\`\`\$/q; /^\`\`\`/!p; }" "$2"; }

# Usage: compile SOURCE LIBRARY
# Builds it with the release's headers and library, and sees that it builds with the current ones.
compile() {
    ${CC:-cc} -Wall -Werror -I"$checkout/net/include" -I"$checkout/server/include" -o /dev/null "$1" \
        -L"$current" -l"$2"
    ${CC:-cc} -Wall -Werror -Inet/include -Iserver/include -o "$scratch/$(basename "$1" .c)" "$1" \
        -L"$release" -l"$2"
}

check_client() {
    first_block c docs/client.md >"$scratch/circle.c"
    compile "$scratch/circle.c" truewake
    for library in $libraries; do
        says 'at  *[1-9]\.[0-9] m/s' served offing env LD_LIBRARY_PATH="$library" "$scratch/circle"
        tail -n 1 "$scratch/said" | grep -qx 'the player left'
    done
    compile "$here/refused.c" truewake
    if $outdated; then
        says physics served offing env LD_LIBRARY_PATH="$release" "$scratch/refused"
    else
        says '"joined": 8, "dropped": 0,.*"desyncs": 0' \
            served duel "$release/truewake" bots --count 8 --seconds 5 --json
    fi
}

check_embed() {
    first_block c docs/embedding.md >"$scratch/embed.c"
    compile "$scratch/embed.c" truewake-server
    ln -s "$current/truewake" "$current/libtruewake-server.so.0" "$scratch"
    says lost_at tests/examples/embed.sh "$scratch"
}

check_love() {
    for library in $libraries; do
        says 'without a desync' served offing env TRUEWAKE_LIBRARY="$library/libtruewake.so" \
            SDL_VIDEODRIVER=offscreen LIBGL_ALWAYS_SOFTWARE=1 love tests/examples/love "$scratch/love.png"
    done
}

# It does not predict, so it plays under any physics.
check_python() {
    says '^OK$' env TRUEWAKE="$current/truewake" PYTHONPATH=tools/examples/python \
        /usr/bin/python3 -B tests/examples/plain_client.py
}

check_csharp() {
    awk -v to="$scratch/unity-" '/^```/ { inside = /csharp/; n += inside; next } inside { print >(to n ".cs") }' \
        docs/unity.md
    mcs -unsafe -define:UNITY_5_3_OR_NEWER -r:System.Numerics -out:"$scratch/tests.exe" \
        -recurse:'tools/engines/csharp/*.cs' tests/engines/csharp/*.cs tests/engines/stand-ins/UnityEngine.cs \
        "$scratch"/unity-*.cs
    says 'tests pass' env TRUEWAKE="$current/truewake" LD_LIBRARY_PATH="$current" \
        timeout 600 mono "$scratch/tests.exe"
}

# Usage: sail_with PATTERN BUILD
sail_with() {
    ln -sfn "$2/npm" "$scratch/node_modules/truewake"
    says "$1" env NODE_PATH="$checkout/tools/clients/web/node_modules" \
        timeout 90 node "$here/page.mjs" "$current/truewake" "$scratch/example.mjs"
}

check_npm() {
    mkdir "$scratch/node_modules"
    first_block js tools/web/module/README.md >"$scratch/example.mjs"
    for library in $libraries; do sail_with '^heading' "$library"; done
    if $outdated; then sail_with physics "$release"; fi
}

check_rules() {
    first_block json docs/rules.md >"$scratch/fetch.json"
    first_block lua docs/rules.md >"$scratch/fetch.lua"
    for level in "$scratch/fetch.json" levels/stock/levels/regatta.json levels/stock/levels/duel.json \
        levels/stock/levels/salvage.json; do
        says '"ok": true, "ended": true' "$current/truewake" rehearse "$level" --seconds 1200 --json
    done
}

check_recordings() {
    python3 -B "$here/recordings.py" "$release/truewake" "$current/truewake" levels/stock/levels
}

case $2 in
client | embed | love | python | csharp | npm | rules | recordings) "check_$2" ;;
*) echo "No check is called \"$2\"." >&2 && exit 2 ;;
esac
echo "release: $2 passes"
