#!/bin/sh
# Usage: engine.sh
# Prints the path of Godot: GODOT if that is set, and otherwise one in the folder GODOT_CACHE, which
# it fetches once, with its export template. Only Debian unstable has Godot 4, so its packages are
# unpacked there with the libraries that they need, and nothing is installed.
set -eu

folder=$(realpath -m "${GODOT_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/truewake/godot}")
echo "${GODOT:-$folder/godot}"
exec >&2
[ -z "${GODOT:-}" ] && [ ! -e "$folder/godot" ] || exit 0
"$(dirname "$0")/../../build/packages.sh" install godot
mkdir -p "$folder"
exec 9>"$folder/lock"
flock 9
[ ! -e "$folder/godot" ] || exit 0
echo "Fetching Godot into $folder"

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
chmod 755 "$scratch"
cd "$scratch"
mkdir -p lists/partial
: >status

apt_here() {
    apt-get -qq -o Dir::Etc::SourceList="$scratch/sources.list" -o Dir::Etc::SourceParts=/dev/null \
        -o Dir::State::Lists="$scratch/lists" -o Dir::State::status="$scratch/status" \
        -o Dir::Cache="$scratch/cache" -o Acquire::Languages=none -o Acquire::Retries=3 "$@"
}

# shellcheck disable=SC2016 # The field is apt's.
mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | head -n 1)
if [ -z "$mirror" ]; then
    echo "apt knows no mirror of Debian. Run apt-get update, or set GODOT to your own Godot 4.6."
    exit 1
fi
echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror sid main" >sources.list
mkdir -p cache/archives/partial
apt_here update

# The system's own Mesa does the drawing, which saves a third of the download.
apt_here --no-install-recommends --simulate install godot godot-template-release |
    awk '$1 == "Inst" { print $2 }' |
    grep -Ev '^(mesa-|libllvm|libz3|libdrm|libgbm|libc-gconv|fonts-)' >packages
mkdir packages.d
[ "$(id -u)" -ne 0 ] || chown _apt packages.d # As which apt downloads.
cd packages.d
# shellcheck disable=SC2046 # One argument for each package.
apt_here download $(cat ../packages)
rm -rf "$folder/root"
mkdir "$folder/root"
# shellcheck disable=SC2011 # Their names are plain. The largest goes first.
ls -S ./*.deb | xargs -P "$(nproc)" -I {} dpkg-deb --extract {} "$folder/root"

# Both programs are given unstable's loader and libraries, so that an exported game runs too.
libraries=$(dirname "$(find "$folder/root/usr/lib" -name libc.so.6)")
editor=$folder/root/usr/bin/godot
for program in "$editor" "$editor-template-release"; do
    patchelf --set-interpreter "$libraries/$(basename "$(patchelf --print-interpreter "$program")")" \
        --force-rpath --set-rpath "$libraries:$libraries/pulseaudio" "$program"
done
patchelf --remove-rpath "$libraries"/libpulse.so.0
"$editor" --version >/dev/null
ln -s "$editor" "$folder/godot"
