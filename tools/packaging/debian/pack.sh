#!/bin/sh
# Usage: pack.sh BUILD VERSION
# Makes a Debian package of what `make install` installs, and prints its path.
set -eu
umask 022

here=$(cd "$(dirname "$0")" && pwd)
root=$(cd "$1" && pwd)/deb/root
version=$2
architecture=$(dpkg --print-architecture)
package=$1/truewake_${version}_$architecture.deb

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
depends=$(cd "$root/.." && mkdir -p debian && touch debian/control &&
    dpkg-shlibdeps -O --warnings=0 "$@" | sed 's/^shlibs:Depends=//')

cd "$root"
echo /etc/truewake/server.json >DEBIAN/conffiles
echo 'activate-noawait ldconfig' >DEBIAN/triggers
printf 'lib%s 0 truewake (>= %s)\n' truewake "$version" truewake-server "$version" >DEBIAN/shlibs
find usr lib -type f -exec md5sum {} + | sort -k 2 >DEBIAN/md5sums
# No tool finds the libuv plugin that libwebsockets loads, nor the certificates that libcurl trusts.
cat >DEBIAN/control <<END
Package: truewake
Version: $version
Architecture: $architecture
Maintainer: ${MAINTAINER:-Truewake <root@localhost>}
Section: games
Priority: optional
Installed-Size: $(du -sk . | cut -f 1)
Depends: $depends, libwebsockets-evlib-uv, ca-certificates
Description: deterministic multiplayer server for boat games
 The server and its tools, the browser client, and the libraries and headers
 with which a game joins a match or embeds one.
END
cd - >/dev/null
dpkg-deb --root-owner-group -Zzstd -z9 --build "$root" "$package" >/dev/null
echo "$package"
