#!/bin/sh
# Usage: embed.sh BUILD
# Runs the manual's embedded server, has two bots join, and expects its result.
set -eu

build=$1
log=$build/embed.log
: >"$log"
LD_LIBRARY_PATH=$build timeout 60 "$build/embed" 0 >"$log" &
server=$!
trap 'kill "$server" 2>/dev/null || true' EXIT

while [ ! -s "$log" ] && kill -0 "$server"; do
    sleep 0.1
done
"$build/truewake" bots "$(head -n 1 "$log")" --count 2 --calm --seconds 50
wait "$server"
grep '^{"lost_at":\[' "$log"
