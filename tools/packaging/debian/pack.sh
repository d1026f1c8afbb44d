#!/bin/sh
# Usage: pack.sh BUILD VERSION
# Makes a Debian package of what `make install` installs, and prints its path. If truewake-importers
# has been built, it goes into a package of its own, so that a server needs no GDAL.
set -eu
umask 022

here=$(cd "$(dirname "$0")" && pwd)
root=$(cd "$1" && pwd)/deb/root
version=$2
architecture=$(dpkg --print-architecture)
package=$1/truewake_${version}_$architecture.deb
importers=$1/truewake-importers_${version}_$architecture.deb

rm -rf "$1/deb"
make install BUILD="$1" DESTDIR="$root" PREFIX=/usr LIBDIR="lib/$(dpkg-architecture -qDEB_HOST_MULTIARCH)" >/dev/null

install -D -m 644 -t "$root/lib/systemd/system" "$here/truewake.service"
install -D -m 644 -t "$root/etc/truewake" "$here/server.json"
install -D -m 755 -t "$root/DEBIAN" "$here/postinst" "$here/prerm"
gzip -9n "$root/usr/share/man/man1/truewake.1"
set -- "$root/usr/bin/truewake" "$root"/usr/lib/*/*.so.0
strip --strip-unneeded "$@"
strip --strip-debug "$root"/usr/lib/*/*.a

# dpkg-shlibdeps insists on a source package's folder.
needed_by() (
    cd "$root/.." && mkdir -p debian && touch debian/control &&
        dpkg-shlibdeps -O --warnings=0 "$@" | sed 's/^shlibs:Depends=//'
)

# Usage: describe NAME, in the package's root. The rest of its control file is on standard input.
describe() {
    find . -path ./DEBIAN -prune -o -path ./etc -prune -o -type f -printf '%P\0' | xargs -0 md5sum |
        sort -k 2 >DEBIAN/md5sums
    cat >DEBIAN/control <<END
Package: $1
Version: $version
Architecture: $architecture
Maintainer: ${MAINTAINER:-Truewake <root@localhost>}
Section: games
Priority: optional
Installed-Size: $(du -sk . | cut -f 1)
$(cat)
END
}

if [ -e "$root/usr/bin/truewake-importers" ]; then
    install -d "$root-importers/DEBIAN" "$root-importers/usr/bin"
    mv "$root/usr/bin/truewake-importers" "$root-importers/usr/bin"
    strip --strip-unneeded "$root-importers/usr/bin/truewake-importers"
    depends=$(needed_by "$root-importers/usr/bin/truewake-importers")
    (cd "$root-importers" && describe truewake-importers) <<END
Depends: $depends, truewake (= $version)
Description: readers of terrain and models for Truewake
 With these, truewake imports GeoTIFF, SRTM and EXR terrain, and models of boats.
END
    dpkg-deb --root-owner-group -Zzstd -z9 --build "$root-importers" "$importers" >/dev/null
    echo "Also made $importers" >&2
fi

depends=$(needed_by "$@")
cd "$root"
echo /etc/truewake/server.json >DEBIAN/conffiles
echo 'activate-noawait ldconfig' >DEBIAN/triggers
printf 'lib%s 0 truewake (>= %s)\n' truewake "$version" truewake-server "$version" >DEBIAN/shlibs
# No tool finds the libuv plugin that libwebsockets loads, nor the certificates that libcurl trusts.
describe truewake <<END
Depends: $depends, libwebsockets-evlib-uv, ca-certificates
Suggests: truewake-importers
Description: deterministic multiplayer server for boat games
 The server and its tools, the browser client, and the libraries and headers
 with which a game joins a match or embeds one.
END
cd - >/dev/null
dpkg-deb --root-owner-group -Zzstd -z9 --build "$root" "$package" >/dev/null
echo "$package"
