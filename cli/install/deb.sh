#!/usr/bin/env bash
# deb.sh [SONAME...]: packs what is built as BUILD/overfly_VERSION_ARCHITECTURE.deb, with install.mk's settings.
# Each SONAME is a library that is loaded only when a file needs it.
set -euo pipefail
umask 022

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
root=$work/root
libdir=/usr/lib/$(dpkg-architecture --query DEB_HOST_MULTIARCH)
cli/install/files.sh copy "$root" /usr "$libdir"
strip --strip-unneeded "$root/usr/bin/overfly" "$root$libdir/liboverfly.so.$VERSION"
strip --strip-debug "$root$libdir/liboverfly.a"
gzip -9n "$root/usr/share/man/man1/overfly.1"
mv "$root/usr/share/doc/overfly/"{LICENSE,copyright}
mv "$root/usr/share/zsh/"{site-functions,vendor-completions}

mkdir "$work/debian" "$root/DEBIAN"
echo 'activate-noawait ldconfig' >"$root/DEBIAN/triggers"
echo "liboverfly ${SONAME##*.} overfly (>= $VERSION)" >"$root/DEBIAN/shlibs"
touch "$work/debian/control" # dpkg-shlibdeps insists on one
depends=$(cd "$work" && dpkg-shlibdeps -O root/usr/bin/overfly "root$libdir/liboverfly.so.$VERSION")
recommends='ffmpeg, fonts-dejavu-core'
for library in "$@"; do recommends+=", $(dpkg-query --search "*/$library" | sed -n '1s/:.*//p')"; done
architecture=$(dpkg --print-architecture)
cat >"$root/DEBIAN/control" <<CONTROL
Package: overfly
Version: $VERSION
Architecture: $architecture
Maintainer: The Overfly project
Section: graphics
Priority: optional
Installed-Size: $(du -sk "$root/usr" | cut -f 1)
Depends: ${depends#shlibs:Depends=}
Recommends: $recommends
Suggests: gpsbabel, wine64, xvfb, libcjson-dev, libisal-dev
Description: offline terrain renderer that needs no GPU
 Overfly reads a heightmap and a JSON camera script, and writes PNG frames,
 depth maps or a video, with the same pixels on every machine.
 This package also holds the C library and its header.
CONTROL
package=$BUILD/overfly_${VERSION}_$architecture.deb
dpkg-deb --root-owner-group --build "$root" "$package" >/dev/null
echo "The package is $package."
