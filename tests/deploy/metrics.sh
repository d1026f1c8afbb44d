#!/bin/sh
# Usage: metrics.sh PROMTOOL TRUEWAKE
# Has Prometheus's own checker read a live server's metrics.
set -eu

scratch=$(mktemp -d)
"$2" serve --json --port 0 --bots 2 --seconds 60 >"$scratch/lines" 2>/dev/null &
server=$!
trap 'kill $server; wait $server; rm -r "$scratch"' EXIT
until grep -qs ready "$scratch/lines"; do kill -0 $server; sleep 0.1; done

curl -fs --noproxy '*' -o "$scratch/metrics" "http://127.0.0.1:$(jq .http_port "$scratch/lines")/metrics"
"$1" check metrics <"$scratch/metrics"
echo "metrics: promtool accepts all $(grep -c '^# TYPE truewake_' "$scratch/metrics")"
