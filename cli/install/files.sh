#!/usr/bin/env bash
# files.sh copy|remove DESTDIR PREFIX LIBDIR: one list of the installed files serves both ways.
# install.mk sets BUILD, VERSION, SONAME and LIBRARIES.
set -euo pipefail
action=$1 root=$2 prefix=$3 libdir=$4

# copy SOURCE TARGET [MODE]
copy() {
    install -d "$(dirname "$root$2")"
    install -m "${3:-644}" "$1" "$root$2"
}

# link NAME TARGET
link() {
    if [ "$action" = copy ]; then ln -sfn "$1" "$root$2"; else remove "$@"; fi
}

# Our own folders go too, unless somebody has put something else in them.
remove() {
    rm -f "$root$2"
    local folder=${2%/*}
    while [[ $folder == "$prefix"/*/overfly* ]] && rmdir "$root$folder" 2>/dev/null; do folder=${folder%/*}; done
}

$action "$BUILD/overfly" "$prefix/bin/overfly" 755
if [[ $action == remove || -e $BUILD/overfly-d3d11.exe ]]; then
    $action "$BUILD/overfly-d3d11.exe" "$prefix/libexec/overfly/overfly-d3d11.exe" 755
fi
$action "$BUILD/overfly.1" "$prefix/share/man/man1/overfly.1"
$action cli/install/completion.bash "$prefix/share/bash-completion/completions/overfly"
$action cli/install/completion.zsh "$prefix/share/zsh/site-functions/_overfly"
$action "$BUILD/overfly.schema.json" "$prefix/share/overfly/overfly.schema.json"
for file in scenes/*.json; do $action "$file" "$prefix/share/overfly/$file"; done
for file in README.md CONTRIBUTING.md LICENSE docs/*.md docs/gallery/* docs/ci/*; do
    $action "$file" "$prefix/share/doc/overfly/$file"
done
for file in docs/cluster/*.sh; do $action "$file" "$prefix/share/doc/overfly/$file" 755; done

$action api/overfly.h "$prefix/include/overfly.h"
$action "$BUILD/$SONAME" "$libdir/liboverfly.so.$VERSION"
link "liboverfly.so.$VERSION" "$libdir/$SONAME"
link "$SONAME" "$libdir/liboverfly.so"
$action "$BUILD/liboverfly.a" "$libdir/liboverfly.a"
description=$(mktemp)
trap 'rm -f "$description"' EXIT
cli/install/pkg_config.sh "$prefix" "$libdir" "$VERSION" "$LIBRARIES" >"$description"
$action "$description" "$libdir/pkgconfig/overfly.pc"
