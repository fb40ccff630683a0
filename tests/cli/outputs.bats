#!/usr/bin/env bats
# No output costs the user an input, and outputs go where their links lead.
load common

# Writes in/scene.json, which names a file of each kind, and the first two frames of it.
scene_with_files() {
    mkdir in && cd in || return
    "$PYTHON" -m render_checks scene_with_a_void
    cp hills.png texture.png
    cp /usr/share/fonts/truetype/dejavu/DejaVuSans.ttf font.ttf
    echo '{"type": "LineString", "coordinates": [[5, 5], [30, 30]]}' | tee track.geojson >followed.geojson
    echo '{"position": [20, 30, -20], "yaw": 0, "pitch": -30}' >poses.jsonl
    printf '1\n0\n0\n-1\n0\n0\n' >texture.pgw
    echo '<PAMDataset/>' >hills.png.aux.xml
    cat >scene.json <<'JSON'
{
  "terrain": { "heightmap": "hills.png" },
  "image": { "width": 16, "height": 16 },
  "appearance": { "style": "plain", "texture": "texture.png", "tracks": ["track.geojson"], "font": "font.ttf" },
  "steps": [{ "repeat": 0, "steps": [{ "follow": "followed.geojson", "frames": 1 }] }, { "poses": "poses.jsonl" }]
}
JSON
    cd ..
}

contents() {
    find . -mindepth 1 ! -name 'std*' -printf '%p %y %l %i %s %T@\n' | sort
}

# refuses_output ARGUMENTS...: exit 2, and no file or folder is made or changed.
refuses_output() {
    local before
    before=$(contents)
    fails_with 2 'an input of this run' "$@"
    [ "$(contents)" = "$before" ]
}

# bats test_tags=not-on-windows
@test "no kind of input is overwritten" {
    scene_with_files
    for input in in/*; do
        ln -sf "$input" view.png
        refuses_output render in/scene.json -o view.png
    done
    refuses_output render in/hills.png -o in/hills.png
    refuses_output render in/hills.png --texture in/texture.png -o in/texture.png
    ln -sf in/scene.json view.png
    (cd in && fails_with 2 'an input' render - -o ../view.png <scene.json)
}

# bats test_tags=not-on-windows
@test "nor by any spelling or link" {
    scene_with_files
    ln in/hills.png hard.png
    ln -s in linked
    ln -s nowhere/../in/hills.png roundabout.png
    for output in ./in//hills.png "$PWD/in/hills.png" new/../in/hills.png hard.png linked/hills.png roundabout.png; do
        refuses_output render in/scene.json -o "$output"
        refuses_output preview in/scene.json -o "$output"
    done
    overfly render in/scene.json -o in/beside.png
    overfly render in/scene.json -o in/beside.png
}

@test "nor by any kind of output" {
    scene_with_files
    mkdir out n1
    while read -r output arguments; do
        ln in/hills.png "$output"
        read -ra arguments <<<"$arguments"
        refuses_output "${arguments[@]}" in/scene.json
        rm "$output"
    done <<'CASES'
out/frame_000001.png render -o out
out/frame_000001.png render -o out --resume
out/depth_000001.pfm render -o out --passes color,depth
out/depth_000001.npy render -o out --passes color,depth --depth-format npy
out/normal_000001.png render -o out --passes color,normal
out/a1.png render -o out/a%d.png
n1/a.png render -o n%d/a.png
a_normal.png render -o a.png --passes color,normal
film.mp4 render -o film.mp4
preview.png preview
out/points3D.txt poses --format colmap -o out
out/frame_000001.png compare --gpu -o out
out/index.html compare --gpu --report out
out/index.html test --report out
results.xml test --update --junit results.xml
CASES
}

# bats test_tags=not-on-windows
@test "nor a file that only a VRT names" {
    scene_with_files
    cat >mosaic.vrt <<'XML'
<VRTDataset rasterXSize="40" rasterYSize="36"><VRTRasterBand dataType="UInt16" band="1"><SimpleSource>
<SourceFilename relativeToVRT="1">in/texture.png</SourceFilename></SimpleSource></VRTRasterBand></VRTDataset>
XML
    refuses_output render mosaic.vrt -o in/texture.png
}

@test "--from keeps its frames" {
    small_scene
    overfly render scene.json
    ln -s frames/frame_000003.png film.mp4
    refuses_output render scene.json --from frames -o film.mp4
}

@test "compare keeps its images" {
    small_scene
    overfly render scene.json -o a
    overfly render scene.json -o b --set camera.yaw=5
    refuses_output compare a/frame_000000.png b/frame_000000.png --diff a/frame_000000.png
    refuses_output compare a/frame_000000.png b/frame_000000.png --diff b/frame_000000.png
    refuses_output compare a b --junit b/frame_000004.png
    cp a/frame_000004.png{,.diff.png}
    refuses_output compare a b --diff a
}

@test "test keeps its scripts, their files and its goldens" {
    scene_with_files
    cp in/scene.json in/first.json
    refuses_output test --junit in/first.json in/first.json in/scene.json
    refuses_output test in --update --junit in/hills.png.aux.xml

    mkdir -p golden/scene
    ln -s ../../in/texture.png golden/scene/frame_000001.png
    refuses_output test in --update
    rm -r golden

    overfly test in --update
    mkdir -p failures/first
    ln golden/scene/frame_000001.png failures/first/frame_000000.diff.png
    refuses_output test in
}

@test "--update leaves an unused golden that a script reads" {
    small_scene
    overfly test scene.json --update
    cp golden/scene/{turned,texture}.png
    run -1 overfly test scene.json --update --set appearance.texture=golden/scene/texture.png
    [[ $output == *'a script reads it'* ]]
    [ -e golden/scene/texture.png ]
}

@test "--update keeps a golden that a script reads, and refuses only to change it" {
    small_scene
    overfly test scene.json --update
    jq '.appearance = {texture: "golden/scene/turned.png"}' scene.json >draped.json
    overfly test scene.json draped.json --update
    cp golden/scene/turned.png before.png
    fails_with 2 'turned.png|an input' test scene.json draped.json --update --set camera.pitch=-30
    cmp golden/scene/turned.png before.png
}

@test "--junit replaces XML and an empty file, and nothing else" {
    small_scene
    overfly test scene.json --update --junit results.xml
    touch empty
    for file in results.xml empty; do
        overfly test scene.json --junit $file
        grep -q '<testsuites' $file
    done
    cp scene.json another.json
    echo '<!DOCTYPE html>' >page.html
    echo 'notes' >notes.xml
    for file in another.json page.html notes.xml; do
        cp $file before
        fails_with 2 "$file is not XML" test --junit $file scene.json
        cmp $file before
    done
}

# bats test_tags=not-on-windows
@test "--junit /dev/stdout prints, to a pipe or a file" {
    small_scene
    overfly test scene.json --update
    overfly test scene.json --junit /dev/stdout | cat >piped
    echo earlier >log
    overfly test scene.json --junit /dev/stdout >>log
    [ "$(head -n 3 piped)" = $'ok      scene/turned\n1 passed, 0 failed\n<?xml version="1.0" encoding="UTF-8"?>' ]
    [ "$(cat log)" = "earlier"$'\n'"$(cat piped)" ]
    overfly test scene.json --junit /dev/fd/5 5>fifth
    grep -q '</testsuites>' fifth
}

# bats test_tags=not-on-windows
@test "outputs are written through symbolic links, dangling or not" {
    small_scene
    overfly render scene.json -o expected.png
    mkdir here there
    echo older >there/a.png
    ln -s ../there/a.png here/a.png
    ln -s ../there/new/b.png here/next.png && ln -s next.png here/b.png
    ln -s ../there/frames here/frames
    ln -s ../there/film.mp4 here/film.mp4
    for output in a.png b.png frames film.mp4; do
        overfly render scene.json -o here/$output
    done
    [ -z "$(find here -mindepth 1 ! -type l)" ]
    for written in a.png new/b.png frames/frame_000000.png; do
        cmp expected.png there/$written
    done
    [ -s there/film.mp4 ]
    overfly render scene.json -o here/frames --verify
    ln -s loop.png loop.png
    fails_with 3 'loop.png|symbolic links' render scene.json -o loop.png
}

# bats test_tags=not-on-windows
@test "a failed write through a link leaves its target as it was" {
    small_scene
    mkdir there && echo older >there/a.png && ln -s there/a.png a.png
    (
        ulimit -f 4
        fails_with 3 'a.png|File too large' render scene.json -o a.png --size 640x400
    )
    [ "$(names_in there)" = a.png ]
    [ "$(cat a.png)" = older ]
}
