#!/usr/bin/env bats
load ../cli/common

project() {
    make -s -C "$ROOT" BUILD="$BUILD" "$@"
}

@test "installed, it renders from any folder; uninstalled, it leaves only what others put there" {
    local place=(DESTDIR="$PWD/it's a root" PREFIX=/opt/local) prefix="$PWD/it's a root/opt/local"
    project install "${place[@]}"
    "$prefix/bin/overfly" render "$prefix/share/overfly/scenes/sunset.json" --size 64x36 -o view.png
    overfly schema | cmp - "$prefix/share/overfly/overfly.schema.json"
    WSL_DISTRO_NAME='' "$prefix/bin/overfly" compare --gpu "$ROOT/scenes/checks/plain_clipped.json" --frames 0
    touch "$prefix/share/overfly/scenes/mine.json"
    project uninstall "${place[@]}"
    [ "$(find "$prefix" ! -type d -printf '%P')" = share/overfly/scenes/mine.json ]
    [ ! -e "$prefix/share/doc/overfly" ]
}

@test "the man page formats cleanly, and has every option" {
    project "$BUILD/overfly.1"
    MANWIDTH=200 man --warnings --local-file "$BUILD/overfly.1" >page 2>warnings
    [ ! -s warnings ]
    for option in $(overfly --help | grep -oE -- '--[a-z-]+'); do grep -q -- "$option" page; done
}

@test "bash completes commands, options and choices" {
    # shellcheck source=../../cli/install/completion.bash
    source "$ROOT/cli/install/completion.bash"
    completions() {
        COMP_WORDS=(overfly "$@") COMP_CWORD=$#
        _overfly "$OVERFLY" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
        echo "${COMPREPLY[*]}"
    }
    [ "$(completions p)" = 'poses preview' ]
    [ "$(completions render --f)" = '--frames --from --follow' ]
    [ "$(completions render --palette '')" = 'alpine desert atlas temperate tropical arctic barren' ]
    [ "$(completions render --backend '')" = 'cpu d3d11' ]
    [ "$(completions render --texture '')" = '' ]
}

@test "zsh completes commands, options and files" {
    mkdir functions && cp "$ROOT/cli/install/completion.zsh" functions/_overfly && touch flight.json
    cat >typing.zsh <<'ZSH'
zmodload zsh/zpty
zpty shell zsh -f
zpty -w shell 'fpath+=($PWD/functions); autoload compinit; compinit -u -D'
zpty -w shell $'overfly sch\t--vers\tfli\t; exit'
while zpty -r shell line; do print -r -- $line; done
ZSH
    PATH="$BUILD:$PATH" TERM=dumb timeout 60 zsh typing.zsh | grep -E 'schema.*--version.*flight.json'
}

@test "the .deb holds a program and a library that work, and names what they need" {
    project deb
    dpkg-deb --field "$BUILD"/overfly_*.deb >control
    grep 'Depends:.*libcjson' control
    grep 'Recommends:.*libgdal[0-9].*libxml2.*libopenexr' control
    grep 'Suggests:.*gpsbabel' control
    dpkg-deb --extract "$BUILD"/overfly_*.deb root
    root/usr/bin/overfly render root/usr/share/overfly/scenes/desert.json --size 64x36 -o view.png

    dpkg-deb --info "$BUILD"/overfly_*.deb triggers | grep -x 'activate-noawait ldconfig'
    dpkg-deb --info "$BUILD"/overfly_*.deb shlibs | grep '^liboverfly 0 overfly '
    local libdir flags
    libdir=$PWD/root/usr/lib/$(dpkg-architecture --query DEB_HOST_MULTIARCH)
    flags=$(PKG_CONFIG_SYSROOT_DIR=$PWD/root PKG_CONFIG_PATH=$libdir/pkgconfig pkg-config --cflags --libs --static overfly)
    xargs c++ "$ROOT/tests/install/version.cpp" -o shared <<<"$flags"
    xargs c++ "$ROOT/tests/install/version.cpp" -o static <<<"${flags/-loverfly/-l:liboverfly.a}"
    [[ $(LD_LIBRARY_PATH=$libdir ./shared) == *' 5' && $(./static) == *' 5' ]]
}

@test "the source archive holds the whole project" {
    project dist
    tar -xf "$BUILD"/overfly-*.tar.gz
    git -C "$ROOT" ls-files | while read -r file; do cmp "$ROOT/$file" overfly-*/"$file"; done
}
