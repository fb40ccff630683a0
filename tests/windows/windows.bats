#!/usr/bin/env bats
# What is particular to Windows. OVERFLY is the build for it, under Wine, and NATIVE this machine's.
load ../cli/common

# As Windows spells it.
on_drive() {
    echo "Z:${1//\//\\}"
}

same_as_native() {
    overfly render "$@" --quiet -o - >windows.ppm
    "$NATIVE" render "$@" --quiet -o - | cmp - windows.ppm
}

@test "the goldens pass in every tier, but for those that need GDAL" {
    local scripts
    mapfile -t scripts < <(grep -L geojson "$ROOT"/scenes/*.json "$ROOT"/scenes/checks/*.json)
    for tier in baseline avx2 avx512; do
        if ! "$NATIVE" info --simd $tier --version; then continue; fi
        run -0 overfly test "${scripts[@]}" --golden "$ROOT/golden" --simd $tier --quiet
        [[ $output == [3-9]?' passed, 0 failed' ]]
    done
}

@test "poses, every pass and lettering in the zip's font have this machine's bits" {
    for script in "$ROOT"/scenes/tour.json "$ROOT"/scenes/checks/{natural_route,lens_distorted}.json; do
        overfly poses "$script" | cmp - <("$NATIVE" poses "$script")
    done
    local options=("$ROOT/scenes/checks/natural_route.json" --frames 2 --passes 'color,depth,normal,class,flow')
    overfly render "${options[@]}" --title 'Zürich' -o windows
    "$NATIVE" render "${options[@]}" --title 'Zürich' -o native
    for file in native/*; do "$NATIVE" compare "$file" "windows/${file#*/}"; done
    "$NATIVE" render "${options[@]}" --title 'Zürich' -o windows --verify --passes color,depth,normal
}

@test "the zip runs its examples from where it was unpacked, with nothing else" {
    cd "$UNPACKED"
    wine64 cmd /c "$(grep '^overfly ' docs/windows.md) --size 64x36"
    [ -s sunset.png ]
    x86_64-w64-mingw32-objdump -p overfly.exe overfly.dll | sed -n 's/.*DLL Name: //p' | sort -u | xargs |
        grep -x 'KERNEL32.dll msvcrt.dll'
}

@test "names may hold any letters, backslashes, a drive, a wildcard, or more than 260 of them" {
    mkdir -p 'Høydé 山/🏔'
    cp "$ROOT/scenes/checks/inputs/voids.png" 'Høydé 山/🏔/h.png'
    printf %s '{"terrain": {"heightmap": "🏔\\h.png"}, "image": {"width": 32, "height": 20}}' >'Høydé 山/é.json'
    "$NATIVE" render 'Høydé 山/é.json' --set terrain.heightmap=🏔/h.png -o expected.png
    local deep
    deep=$(printf 'folder_with_a_long_name_%d/' {1..12})a.png
    for output in 'ü\ñ\a.png' "$(on_drive "$PWD/drive/a.png")" "$deep"; do
        overfly render "$(on_drive "$PWD/Høydé 山/é.json")" -o "$output"
    done
    for output in ü/ñ/a.png drive/a.png "$deep"; do "$NATIVE" compare expected.png "$output"; done
    jq --arg file "$(on_drive "$PWD/Høydé 山/🏔/h.png")" '.terrain.heightmap = $file' 'Høydé 山/é.json' >'Høydé 山/b.json'
    run -0 overfly test 'Høydé 山\*.json' --update --junit /dev/stdout
    [[ $output == *'wrote golden/b/frame_000000.png'*'2 updated'*'<testsuite name="é"'* ]]
    fails_with 2 'did you mean|maps/terrain.png?' info "$ROOT/scenes/walk.json" --set terrain.generate=null \
        --set 'terrain.heightmap="maps\terrain.png"'
}

@test "no input is overwritten, in any letter case or by any name" {
    cp "$ROOT/scenes/checks/inputs/voids.png" dem.png
    ln dem.png linked.png
    for output in DEM.PNG '.\new\..\dem.png' "$(on_drive "$PWD/dem.png")" linked.png; do
        fails_with 2 'would be overwritten' render dem.png -o "$output"
    done
    cmp dem.png "$ROOT/scenes/checks/inputs/voids.png"
}

@test "pipes carry bytes as they are, and a closed one ends the run quietly" {
    small_scene
    same_as_native scene.json --set appearance.style=natural
    overfly render - --set appearance.style=natural --quiet -o - <scene.json | cmp - windows.ppm
    overfly render scene.json --set 'steps[0].frames=100000' --quiet -o - 2>stderr | head -c 10 >/dev/null
    [ "${PIPESTATUS[0]}" -eq 0 ]
    [ ! -s stderr ]
}

@test "a file of over 4 GB is read at its far end, whole or in parts" {
    "$PYTHON" -c "
import numpy as np
with open('big.r32', 'wb') as file:
    file.seek(4 * 34000 * 33960)
    np.tile(np.arange(34000, dtype='<f4') % 50 + 100, 40).tofile(file)"
    echo '{"terrain": {"heightmap": "big.r32", "crop": [33900, 33960, 100, 40], "height_scale": 1},
           "image": {"width": 48, "height": 32}, "appearance": {"style": "plain"}}' >big.json
    info_holds '.terrain | .min_height == 100 and .max_height == 149' big.json
    same_as_native big.json
    same_as_native big.json --set terrain.paged=true --set image.lod=1
}

@test "a file is replaced whole, runs that meet in one take turns, and a killed run is resumed" {
    small_scene
    local options=(scene.json --set 'steps[0].frames=150' --quiet)
    overfly render "${options[@]}" --set camera.yaw=9 -o frames
    overfly render "${options[@]}" -o frames &
    overfly render "${options[@]}" -o frames
    wait $!
    "$NATIVE" render "${options[@]}" -o frames --verify
    [ "$(find frames -type f | wc -l)" -eq 153 ]
    rm frames/frame_000007.png && echo half >frames/.frame_000007.png.overfly-part
    echo half >frames/.frame_000008.png.overfly-part
    overfly render "${options[@]}" -o frames --resume
    [ "$(find frames -type f | wc -l)" -eq 153 ]
}

# stopped_once GLOB ARGUMENTS...: Ctrl-C comes as soon as there is such a file.
stopped_once() {
    local status=0
    set -m # or the run would ignore it
    "$OVERFLY" "${@:2}" 2>stderr &
    set +m
    until compgen -G "$1"; do kill -0 $! && sleep 0.05; done
    kill -INT $!
    wait $! || status=$?
    [ "$status" -eq $((0xC000013A & 255)) ]
}

@test "Ctrl-C leaves only whole files" {
    small_scene
    stopped_once 'frames/*3.png' render scene.json --set 'steps[0].frames=100000' --size 640x400
    [ -z "$(find frames -name '.*')" ]
    run -1 "$NATIVE" render scene.json --set 'steps[0].frames=100000' --size 640x400 --verify --json
    [[ $output != *damaged* && $output != *stale* ]]
}

@test "ffmpeg gets the same bytes as here, and is ended with the run" {
    small_scene
    fails_with 3 'ffmpeg|winget' render scene.json -o film.mp4
    mkdir 'my tools' && cp "$STAND_INS/stand_in_ffmpeg.exe" 'my tools/ffmpeg.exe'
    # shellcheck disable=SC2016
    printf '#!/bin/bash\ntarget=${!#}; cat >"${target#file:}"\n' >'my tools/ffmpeg' && chmod +x 'my tools/ffmpeg'
    export WINEPATH="Z:$PWD/my tools"
    PATH="$PWD/my tools:$PATH" "$NATIVE" render scene.json --size 1280x720 -o native.mp4
    overfly render scene.json --size 1280x720 -o 'out\Æ & %PATH% 山.mp4'
    cmp native.mp4 'out/Æ & %PATH% 山.mp4'

    STAND_IN=fail fails_with 3 'the stand-in has failed' render scene.json --size 1280x720 -o out/b.mp4
    STAND_IN=hang stopped_once 'out/.c.mp4*' render scene.json --size 1280x720 -o out/c.mp4
    [ "$(names_in out)" = 'Æ & %PATH% 山.mp4' ]
    run -1 pgrep -f "$(basename "$BATS_TEST_TMPDIR").my tools.ffmpeg"
}

@test "a converter gets its arguments as text, and its input as a file" {
    run -0 wine64 "$STAND_INS/converting.exe" <<<'some input'
    [ "$output" = $'some input\n''<><a "b" \"c><d\\><%PATH% & 山> last  words' ]
}

@test "GDAL is found by name in conda or OSGeo4W, or else the remedy is given" {
    "$PYTHON" -c "
import numpy as np
from geo_fixtures import geo
row, column = np.mgrid[:30, :40]
geo('dem.tif', 3 * column + row ** 2, (500000, 25, 0, 5000000, 0, -25), crs=None, unit='m')
np.savetxt('dem.xyz', np.c_[25 * column.ravel(), -25 * row.ravel(), (column * row).ravel()], '%d')"
    fails_with 3 'dem.tif needs GDAL|OSGeo4W|conda' info dem.tif
    mkdir -p conda/Library/bin 'OSGeo 4W/bin'
    cp "$STAND_INS/stand_in_gdal.dll" conda/Library/bin/gdal.dll
    cp "$STAND_INS/stand_in_gdal.dll" 'OSGeo 4W/bin/gdal311.dll'
    echo old | tee 'OSGeo 4W/bin/gdal309.dll' >'OSGeo 4W/bin/gdal_csharp.dll'
    CONDA_PREFIX=Z:$PWD/conda same_as_native dem.tif --frames 0 --size 48x32
    OSGEO4W_ROOT="Z:$PWD/OSGeo 4W" same_as_native dem.tif --frames 0 --size 48x32
    WINEPATH="Z:$PWD/OSGeo 4W/bin" same_as_native dem.xyz --frames 0 --size 48x32
    rm 'OSGeo 4W/bin/gdal311.dll'
    WINEPATH="Z:$PWD/OSGeo 4W/bin" fails_with 3 'gdal309.dll|did not load' info dem.tif
}

@test "Direct3D's helper is started directly" {
    overfly compare --gpu "$ROOT/scenes/checks/plain_steps.json" --every 20 --json >result.json
    jq -e '.match and (.results | length > 0)' result.json
}

@test "the manual's program builds against the DLL, and draws the command's pixels" {
    small_scene
    awk '/^```/ { on = $0 == "```c"; next } on' "$ROOT/docs/library.md" >still.c
    x86_64-w64-mingw32-gcc still.c -I"$UNPACKED/include" -L"$UNPACKED/lib" -loverfly \
        "$(x86_64-w64-mingw32-gcc -print-file-name=binmode.o)" -o still.exe
    cp "$UNPACKED/overfly.dll" .
    local options=(--frames 0 --size 640x360 --set appearance.sun.elevation=10 --quiet -o -)
    jq '.appearance.style = "natural"' scene.json >natural.json
    wine64 still.exe natural.json | sed 's/\r$//' >from_dll.ppm
    "$NATIVE" render natural.json "${options[@]}" | sed 's/\r$//' | cmp - from_dll.ppm
}
