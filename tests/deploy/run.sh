#!/bin/sh
# Usage: run.sh BUILD CHECK
# Runs one check of installing, of metrics or of fleets, and first fetches the program that it needs.
set -eu

build=$1
guests=$(realpath -m "${GUESTS:-$build/guests}")
mkdir -p "$guests"

case $2 in
install)
    # The page is removed first, since the package must not count on an earlier `make web`.
    rm -rf "$build/web"
    package=$(make -s deb BUILD="$build")
    tests/deploy/install.sh "$package"
    ;;
fetch)
    tests/deploy/cmake.sh "$build" "-DREPOSITORY=file://$PWD" "-DCOMMIT=$(git rev-parse HEAD)"
    echo 'fetch: a CMake project builds the libraries from a git URL, and runs'
    ;;
metrics)
    # It is unpacked, because installing that package would start a Prometheus.
    promtool=${PROMTOOL:-$guests/prometheus/usr/bin/promtool}
    [ -e "$promtool" ] || (cd "$guests" && apt-get -qq download prometheus &&
        dpkg-deb --extract prometheus_*.deb prometheus && rm prometheus_*.deb)
    tests/deploy/metrics.sh "$promtool" "$build/truewake"
    ;;
agones) /usr/bin/python3 tests/deploy/agones.py "$build/truewake" ;;
nomad)
    nomad=${NOMAD:-$guests/nomad/bin/nomad}
    [ -e "$nomad" ] || micromamba create --quiet --yes --prefix "$guests/nomad" -c conda-forge nomad
    tests/deploy/nomad.sh "$nomad" "$build/truewake"
    ;;
*) echo "No check is called \"$2\"." >&2 && exit 2 ;;
esac
