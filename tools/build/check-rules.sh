#!/bin/sh
# Usage: check-rules.sh FILE...
# Holds C files to the rules that no compiler knows: sim/ has no floating point, a top-level folder
# includes only those beneath it, and the rules of check-includes.sh.
set -eu

status=0

complain() {
    printf '%s: %s\n' "$1" "$2" >&2
    status=1
}

# A file without its comments and strings.
bare_code() {
    ${CC:-cc} -fpreprocessed -dD -E -P -w -x c "$1" | sed -E 's/"([^"\\]|\\.)*"//g'
}

types='\<(float|double|_Float[0-9]+|__m(128|256|512)d?)\>|<(math|tgmath|float|complex)\.h>'
intrinsics='\<_mm[0-9]*_[a-z0-9_]*_[ps][sd]\>'
literals='\<[0-9]+\.|(^|[^]A-Za-z0-9_).])\.[0-9]|\<[0-9]+[eE][-+]?[0-9]|\<0[xX][0-9a-fA-F.]+[pP]'

check_integer_only() {
    found=$(bare_code "$1" | grep -E "$types|$intrinsics|$literals") || return 0
    complain "$1" "floating point in the simulation: $found"
}

check_includes() {
    found=$(grep -E "^#include [\"<]($2)" "$1") || return 0
    complain "$1" "this folder may not use: $found"
}

for file; do
    case $file in
    sim/*)
        check_integer_only "$file"
        check_includes "$file" '(platform|levels|net|server|tools|tests)/|(uv|time|pthread|unistd)\.h'
        ;;
    platform/*) check_includes "$file" '(sim|levels|net|server|tools|tests)/|uv\.h' ;;
    levels/*) check_includes "$file" '(net|server|tools|tests)/|uv\.h' ;;
    net/*) check_includes "$file" '(levels|server|tools|tests)/|uv\.h' ;;
    server/*) check_includes "$file" '(tools|tests)/' ;;
    tools/*) check_includes "$file" 'tests/' ;;
    esac
done
"$(dirname "$0")/check-includes.sh" "$@" || status=1
exit $status
