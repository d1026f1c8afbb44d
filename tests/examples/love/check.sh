#!/bin/sh
# Usage: check.sh BUILD
# Plays the LÖVE game against a real server on each stock level, with no display, and leaves a
# screenshot of each in BUILD.
set -eu

build=$1
log=$build/love-server.log
export TRUEWAKE_LIBRARY="$build/libtruewake.so" SDL_VIDEODRIVER=offscreen LIBGL_ALWAYS_SOFTWARE=1

for level in cove offing; do
    : >"$log"
    "$build/truewake" serve $level --port 0 --bots 8 --seconds 100 --json >"$log" 2>&1 &
    server=$!
    trap 'kill $server' EXIT
    until grep -q '"ready"' "$log"; do
        kill -0 $server
        sleep 0.1
    done
    port=$(sed -n '/"ready"/s/.*"port": *\([0-9]*\).*/\1/p' "$log")
    timeout 90 love "$(dirname "$0")" "127.0.0.1:$port" "$build/love-$level.png"
    trap - EXIT
    kill $server
    wait $server
done
