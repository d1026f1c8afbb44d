#!/bin/sh
# Usage: run-tests.sh BUILD [PATTERN]
# Runs the tests whose "suite/name" contains PATTERN, in which | separates alternatives. With no
# pattern, runs all but the long ones, whose names start with at_length.
set -eu

build=$1
pattern=${2:-}
report=$build/tests-$$.json
trap 'rm -f "$report"' EXIT

export TRUEWAKE="$build/truewake"
# Without an abort, Criterion takes a leak for a pass.
export ASAN_OPTIONS="abort_on_error=1${ASAN_OPTIONS:+:$ASAN_OPTIONS}"
export LSAN_OPTIONS="suppressions=$PWD/tools/build/leaks.txt:print_suppressions=0${LSAN_OPTIONS:+:$LSAN_OPTIONS}"
export UBSAN_OPTIONS="print_stacktrace=1${UBSAN_OPTIONS:+:$UBSAN_OPTIONS}"

filter=${pattern:+"*@($pattern)*"}

# Criterion's --timeout binds only tests that declare one, so a hang is caught by a deadline on the
# whole run. Many tests wait on real clocks, so two run on each core.
timeout 1500 "$build/truewake-tests" --json="$report" --jobs $((2 * $(nproc))) \
    --filter "${filter:-*/!(at_length*)}"

if grep -m 1 '"passed"' "$report" | grep -q ': 0,'; then
    echo "No test matches \"$pattern\". List them with: $build/truewake-tests --list" >&2
    exit 1
fi
