#!/bin/sh
# Usage: lint.sh check|format BUILD PATH...
# Runs every linter on the files at or beneath the paths, or lays those out as the linters want.
# shellcheck disable=SC2086 # No file of the project has a space in its name.
set -eu

action=$1
build=$2
shift 2
files=$(find "$@" -name node_modules -prune -o -type f -print)
named() { echo "$files" | sed 's|^\./||' | grep -E "$1" | grep -v module/abi.ts || true; }
c=$(named '\.[ch]$') cpp=$(named '\.cpp$') scripts=$(named '\.sh$|^\.ci/run$') lua=$(named '\.lua$')
python=$(named '\.py$') typed=$(named '^(sim|levels|net|server|tools)/.*\.py$')
web=$(named '\.(ts|m?js|css)$') npm=tools/clients/web/node_modules/.bin

if [ -n "$web" ]; then
    tools/build/packages.sh install wasm web
    tools/clients/web/build.sh "$build" prepare
fi

if [ "$action" = format ]; then
    [ -z "$c$cpp" ] || clang-format -i $c $cpp
    [ -z "$web" ] || $npm/biome check --error-on-warnings --write $web
    exit
fi

# To Ninja, SOURCE^ is what is made from that source.
compile() {
    for file; do
        shift
        set -- "$@" "$PWD/$file^"
    done
    KEEP_GOING=1 CFLAGS='' tools/build/build.sh tools/build/lint "$build/lint" "-DTRUEWAKE_JOLT=${JOLT_FOUND:-}" "$@"
}
# The builds for other systems check those systems' own files.
compiled=$(named "\\.c${JOLT_FOUND:+(pp)?}\$" | grep -vE '_(windows|macos|generic)\.c$' || true)

case $compiled in *clients/godot/*) tools/clients/godot/interface.sh "$build/lint/godot" ;; esac

status=0
[ -z "$c$cpp" ] || clang-format --dry-run --Werror $c $cpp || status=1
tools/build/check-rules.sh $c || status=1
[ -z "$scripts" ] || shellcheck $scripts || status=1
[ -z "$python" ] || flake8 --max-line-length 100 $python || status=1
[ -z "$typed" ] || mypy --strict --no-error-summary --cache-dir "$build/lint/mypy" $typed || status=1
[ -z "$lua" ] || luacheck --formatter plain $lua || status=1
[ -z "$web" ] || $npm/biome check --error-on-warnings $web || status=1
[ -z "$web" ] || $npm/tsc -p tools/clients/web || status=1
[ -z "$compiled" ] || compile $compiled || status=1

[ $status -eq 0 ] && echo "lint: $(echo $c $cpp $scripts $python $lua $web | wc -w) files are clean"
