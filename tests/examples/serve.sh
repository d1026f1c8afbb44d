#!/bin/sh
# Usage: serve.sh BUILD LEVEL COMMAND...
# Runs a command while a level is served with bots. The server's address is its last argument.
set -eu

build=$1
level=$2
shift 2
log=$(mktemp)
"$build/truewake" serve "$level" --port 0 --bots 8 --seconds 100 --json >"$log" 2>&1 &
server=$!
trap 'kill $server; wait $server; rm "$log"' EXIT
until grep -q '"ready"' "$log"; do
    kill -0 $server || { cat "$log" >&2 && exit 1; }
    sleep 0.1
done
timeout 90 "$@" "127.0.0.1:$(sed -n '/"ready"/s/.*"port": *\([0-9]*\).*/\1/p' "$log")"
