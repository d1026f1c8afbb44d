#!/bin/sh
# Usage: run.sh BUILD [PREFIX]
# Runs the suites of this folder whose names start with PREFIX. Those that play whole games start
# with at_length. They and the benchmarks run only when they are asked for.
set -eu

export BUILD="$1" NODE_PATH=tools/clients/web/node_modules
rm -rf "$BUILD/web-tests"
node tools/clients/web/bundle.js tests "$BUILD/web-tests"
node tools/clients/web/bundle.js gauge "$BUILD/web-tests"
for suite in "$BUILD/web-tests/${2:-}"*.cjs; do
    case ${2:-}/${suite##*/} in /at_length* | /*.bench.cjs) continue ;; esac
    timeout 900 node --enable-source-maps --test-reporter=spec "$suite"
done
