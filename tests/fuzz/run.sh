#!/bin/sh
# Usage: run.sh BUILD SECONDS TARGET
# Fuzzes from fresh seeds, and from all that earlier runs kept in BUILD/corpus.
set -eu

build=$1
seconds=$2
target=$3
program=$build/fuzz-$target
corpus=$build/corpus/$target
log=$build/$target.log
written=$(dirname "$0")/seeds/$target

mkdir -p "$corpus" "$build/findings"
"$program" --seeds "$corpus"
if [ -d "$written" ]; then
    cp "$written"/* "$corpus"
fi

# The timeout is for a hang, and has to allow for a busy machine.
if ! UBSAN_OPTIONS=print_stacktrace=1 "$program" "$corpus" -max_total_time="$seconds" \
    -max_len=16384 -timeout=120 -malloc_limit_mb=1024 -rss_limit_mb=3072 -print_final_stats=1 \
    -artifact_prefix="$build/findings/$target-" >"$log" 2>&1; then
    grep -v '^#[0-9]' "$log" | tail -n 80 | cut -c 1-200 >&2
    echo "To see it again, give $program the input that was written." >&2
    exit 1
fi
awk -v target="$target" '$2 == "DONE" { print target ":", substr($1, 2), "inputs,", $4, "edges" }' "$log"
