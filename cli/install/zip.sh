#!/usr/bin/env bash
# Packs what windows.mk has built as BUILD/overfly-VERSION-windows.zip.
set -euo pipefail

name=overfly-$VERSION-windows
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
root=$work/$name

install -D -t "$root" "$BUILD"/overfly{.exe,.dll,-d3d11.exe} README.md CONTRIBUTING.md LICENSE \
    /usr/share/fonts/truetype/dejavu/DejaVuSans.ttf
x86_64-w64-mingw32-strip "$root"/overfly.{exe,dll}
install -D -t "$root/include" api/overfly.h
install -D -t "$root/lib" "$BUILD"/{liboverfly.dll.a,overfly.def}
install -D -t "$root/scenes" scenes/*.json
cp -r docs "$root"

# Of what is built in or packed with it.
install -D "$CJSON_SOURCE/LICENSE" "$root/licences/cjson.txt"
for package in libcglm-dev libstb-dev mingw-w64-common fonts-dejavu-core; do
    if [ -e "/usr/share/doc/$package/copyright" ]; then
        install "/usr/share/doc/$package/copyright" "$root/licences/$package.txt"
    fi
done

(cd "$work" && zip -qr "$name.zip" "$name")
mv "$work/$name.zip" "$BUILD"
echo "The zip is $BUILD/$name.zip."
