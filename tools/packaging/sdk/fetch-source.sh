#!/bin/sh
# Usage: fetch-source.sh FOLDER PACKAGE...
# Unpacks source packages of Debian 13, each as FOLDER/PACKAGE unless that is there already. They come
# from the mirror that apt uses, and apt's settings are left alone.
set -eu

suite=trixie
mkdir -p "$1"
folder=$(realpath "$1")
shift
for package; do
    shift
    [ -e "$folder/$package" ] || set -- "$@" "$package"
done
[ $# -gt 0 ] || exit 0

scratch=$(mktemp -d "$folder/fetch.XXXXXX")
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
mkdir -p lists/partial

apt_here() {
    apt-get -qq -o Dir::Etc::SourceList="$scratch/sources.list" -o Dir::Etc::SourceParts=/dev/null \
        -o Dir::State::Lists="$scratch/lists" -o Dir::Cache="$scratch/cache" "$@" >>log 2>&1
}

# shellcheck disable=SC2016 # The field is apt's.
mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Identifier: Packages' 'Label: Debian' | head -n 1)
echo "Fetching the sources of: $*" >&2
echo "deb-src $mirror $suite main" >sources.list
if [ -z "$mirror" ] || ! apt_here update || ! apt_here source --download-only "$@"; then
    [ ! -e log ] || cat log >&2
    echo "Cannot fetch from Debian $suite. Run \`apt-get update\` on Debian, or unpack each of" \
        "these yourself in $folder: $*" >&2
    exit 1
fi

# apt has checked the signatures. A folder takes its name only when it is whole.
# shellcheck disable=SC2016 # The inner shell expands them.
printf '%s\n' "$@" | xargs -P "$(nproc)" -I {} \
    sh -c 'dpkg-source -q --no-copy --no-check -x "$1"_*.dsc "$1" && mv "$1" "$2"' unpack {} "$folder"
