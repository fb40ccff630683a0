#!/usr/bin/env bats
# The C library, as installed.
load ../cli/common

# With a DESTDIR, the machine's own ldconfig is not run. The link then puts the files where they were meant to be.
install_in() {
    make -s -C "$ROOT" BUILD="$BUILD" install DESTDIR="$PWD/stage" PREFIX="$PWD/$1" "${@:2}"
    ln -s "$PWD/stage$PWD/$1" "$1"
}

example() {
    awk -v fence='```'"$1" '/^```/ { on = $0 == fence; next } on' "$ROOT/docs/library.md"
}

@test "both libraries hold the header's functions and no other name, and the links lead to the soname" {
    install_in usr
    cc -E -P usr/include/overfly.h | grep -oE 'overfly_\w+\([^*]' | sed 's/(.//' | grep -v _callback | sort -u >declared
    grep -qx overfly_open declared
    nm --dynamic --defined-only --format=just-symbols usr/lib/liboverfly.so | sort | diff declared -
    nm --extern-only --defined-only --format=just-symbols usr/lib/liboverfly.a | sort | diff declared -
    objdump -p usr/lib/liboverfly.so | grep -E 'SONAME +liboverfly.so.0$'
    [ "$(readlink usr/lib/liboverfly.so)" = liboverfly.so.0 ]
    [ -f usr/lib/liboverfly.so.0 ]
}

@test "the manual's program builds as it says, shared and static, and draws the command's pixels" {
    install_in usr
    small_scene
    example c >still.c
    example sh | PKG_CONFIG_PATH=$PWD/usr/lib/pkgconfig bash -e
    cc -std=c11 -Wall -Wextra -Wpedantic -Werror -fsyntax-only -Iusr/include still.c
    overfly render scene.json --frames 0 --size 640x360 --set appearance.sun.elevation=10 -o - >expected.ppm
    LD_LIBRARY_PATH=usr/lib ./still scene.json | cmp - expected.ppm
    objdump -p still | grep 'NEEDED *liboverfly.so.0'
    objdump -p still-static >headers
    run -1 grep liboverfly headers
    ./still-static scene.json | cmp - expected.ppm
    run -2 ./still-static missing.json
    [[ $output == *missing.json* ]]
}

@test "C++ builds with pkg-config, shared and static, from any PREFIX and LIBDIR" {
    local prefix="Jo's #1 place" shared static
    install_in "$prefix" LIBDIR="$PWD/$prefix/lib64"
    export PKG_CONFIG_PATH=$PWD/$prefix/lib64/pkgconfig
    shared=$(pkg-config --cflags --libs overfly) static=$(pkg-config --cflags --libs --static overfly)
    set -- c++ -std=c++11 -Wall -Wextra -Wpedantic -Werror "$ROOT/tests/install/version.cpp"
    xargs "$@" -o shared <<<"$shared"
    [ "$(LD_LIBRARY_PATH=$prefix/lib64 ./shared)" = "$(pkg-config --modversion overfly) 5" ]
    rm "$prefix"/lib64/*.so*
    xargs "$@" -o static <<<"$static"
    [ "$(./static)" = "$(pkg-config --modversion overfly) 5" ]
}
