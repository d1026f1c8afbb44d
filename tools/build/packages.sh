#!/bin/sh
# Usage: packages.sh check|install|libs GROUP...
# Works on the rows of packages.txt that belong to the groups. `build` takes in the groups above it.
set -eu

action=$1
shift
groups=" $* "
case $groups in *" build "*) groups="$groups library enet server " ;; esac
compiler=${CC:-cc}

rows() {
    awk -v groups="$groups" 'index(groups, " " $1 " ") { print $2, $3, $4 }' \
        "$(dirname "$0")/packages.txt"
}

present() {
    case $1:$2 in
    command:cc) command -v "${compiler%% *}" ;;
    command:*) command -v "$2" ;;
    header:*) echo "#include <$2>" | $compiler -E - ;;
    file:*) test -e "$2" ;;
    library:*) find /usr/lib /usr/lib64 -maxdepth 3 -name "$2" | grep . ;;
    python:*) /usr/bin/python3 -c "import $2" ;;
    runtime:fuzzer) find "$(clang -print-resource-dir)/" -name "libclang_rt.fuzzer*" | grep . ;;
    runtime:*) test -e "$(clang --target="$2" -print-libgcc-file-name)" ;;
    module:*) pkg-config --exists "$2" ;;
    esac >/dev/null 2>&1
}

missing() {
    rows | while read -r package kind name; do
        present "$kind" "$name" || printf ' %s' "$package"
    done
}

as_root() {
    if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}

can_install() {
    command -v apt-get >/dev/null && { [ "$(id -u)" -eq 0 ] || command -v sudo >/dev/null; }
}

install_missing() {
    packages=$(missing)
    if [ -n "$packages" ] && can_install; then
        echo "Installing missing packages:$packages" >&2
        # One unreachable source fails the update, though the others may well have all we need.
        as_root apt-get -qq update || true
        # shellcheck disable=SC2086 # One argument for each package.
        as_root env DEBIAN_FRONTEND=noninteractive \
            apt-get -qq install --yes --no-install-recommends $packages || true
    fi
}

fail_if_missing() {
    packages=$(missing)
    [ -n "$packages" ] || return 0
    echo "Missing packages:$packages" >&2
    if command -v apt-get >/dev/null; then
        echo "Install them as root with: apt-get install$packages" >&2
    else
        echo "These are Debian's names; install your system's equivalents." >&2
    fi
    exit 1
}

case $action in
check) fail_if_missing ;;
install) install_missing && fail_if_missing ;;
libs) rows | awk '$2 == "module" { print $3 }' | xargs pkg-config --libs ;;
*) echo "packages.sh: no action \"$action\"" >&2 && exit 2 ;;
esac
