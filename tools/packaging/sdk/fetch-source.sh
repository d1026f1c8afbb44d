#!/bin/sh
# Usage: fetch-source.sh PACKAGE FOLDER
# Unpacks a source package from the system's own suites, newest first, and leaves apt's settings alone.
set -eu

package=$1
folder=$(realpath -m "$2")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
chmod 755 "$scratch"
cd "$scratch"
mkdir -p lists/partial

apt_here() {
    apt-get -qq -o Dir::Etc::SourceList="$scratch/sources.list" -o Dir::Etc::SourceParts=/dev/null \
        -o Dir::State::Lists="$scratch/lists" -o Dir::Cache="$scratch/cache" "$@"
}

# shellcheck disable=SC2016 # The fields are apt's.
apt-get indextargets --format '$(SUITE) deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' \
    'Identifier: Packages' "Origin: $(dpkg-vendor --query Vendor)" | sort -ru | cut -d ' ' -f 2- >suites

while read -r suite; do
    echo "$suite" >sources.list
    if { apt_here update && apt_here source --download-only "$package"; } >>log 2>&1; then
        rm -rf "$folder"
        mkdir -p "$(dirname "$folder")"
        dpkg-source -q --no-copy -x ./*.dsc "$folder" 2>>log && exit
    fi
    rm -f ./*.dsc
done <suites

cat log >&2 || true
echo "Cannot fetch the source of $package. Unpack it yourself as $folder." >&2
exit 1
