#!/usr/bin/env bash
# deb.sh BUILD VERSION [GDAL_SONAME]: packs what is built as BUILD/overfly_VERSION_ARCHITECTURE.deb.
set -euo pipefail
build=$1 version=$2 gdal=${3:-}
umask 022

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
root=$work/root
cli/install/files.sh copy "$build" "$root/usr"
strip "$root/usr/bin/overfly"
gzip -9n "$root/usr/share/man/man1/overfly.1"
mv "$root/usr/share/doc/overfly/"{LICENSE,copyright}
mv "$root/usr/share/zsh/"{site-functions,vendor-completions}

mkdir "$work/debian" "$root/DEBIAN"
touch "$work/debian/control" # dpkg-shlibdeps insists on one
depends=$(cd "$work" && dpkg-shlibdeps -O root/usr/bin/overfly)
recommends='ffmpeg, fonts-dejavu-core'
if [ -n "$gdal" ]; then recommends+=", $(dpkg-query --search "*/$gdal" | sed -n '1s/:.*//p')"; fi
architecture=$(dpkg --print-architecture)
cat >"$root/DEBIAN/control" <<CONTROL
Package: overfly
Version: $version
Architecture: $architecture
Maintainer: The Overfly project
Section: graphics
Priority: optional
Installed-Size: $(du -sk "$root/usr" | cut -f 1)
Depends: ${depends#shlibs:Depends=}
Recommends: $recommends
Suggests: wine64, xvfb
Description: offline terrain renderer that needs no GPU
 Overfly reads a heightmap and a JSON camera script, and writes PNG frames,
 depth maps or a video, with the same pixels on every machine.
CONTROL
package=$build/overfly_${version}_$architecture.deb
dpkg-deb --root-owner-group --build "$root" "$package" >/dev/null
echo "The package is $package."
