#!/bin/sh
# Usage: run.sh BUILD [PREFIX]
# Runs the suites of this folder whose names start with PREFIX.
set -eu

export BUILD="$1" NODE_PATH=tools/clients/web/node_modules
rm -rf "$BUILD/web-tests"
node tools/clients/web/bundle.js tests "$BUILD/web-tests"
node tools/clients/web/bundle.js gauge "$BUILD/web-tests"
for suite in "$BUILD/web-tests/${2:-}"*.cjs; do
    timeout 600 node --enable-source-maps --test-reporter=spec "$suite"
done
