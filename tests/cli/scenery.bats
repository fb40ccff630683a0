#!/usr/bin/env bats
# Textures, tracks, labels and the sun's time.
load common

scenery() {
    "$PYTHON" -m scenery_files "$@"
}

# red_is_at_the_middle OPTIONS...
red_is_at_the_middle() {
    overfly render s.json -o view.png "$@"
    scenery red_is_at_the_middle
}

# looks_like REFERENCE TEXTURE...: draped in s.json, each texture gives the picture that the reference does.
looks_like() {
    overfly render s.json --texture "$1" -o expected.png
    for texture in "${@:2}"; do
        overfly render s.json --texture "$texture" -o view.png
        overfly compare expected.png view.png --tolerance 8 || { echo "$texture" && return 1; }
    done
}

@test "a texture's mark at the peak lands on the peak: stretched, in another CRS, and with a world file" {
    scenery peak_scene
    scenery marked_textures
    for texture in same.png degrees.tif deep.tif world.png prj.png; do
        red_is_at_the_middle --texture $texture
        scenery palette_shows_through
    done
    fails_with 2 'far.tif|does not overlap' info s.json --texture far.tif
}

@test "made-up country takes the colour of a texture that covers the terrain" {
    scenery peak_scene
    scenery violet_texture
    overfly render s.json --texture violet.png --set appearance.haze=0 --set appearance.lakes=false -o view.png \
        --set 'camera={"position": [-4000, 1500, 300], "pitch": -90}'
    scenery view_is_violet
}

@test "a world file is found by any of its names" {
    scenery peak_scene
    local pairs=(a.jpeg:a.jpegw b.jpg:b.jpegw c.jpeg:c.JPGW d.JPG:d.jpw e.jpg:e.jpg.wld f.png:f.PNGW g.tif:g.tiffw
        h.jpe:h.jew)
    scenery world_files "${pairs[@]}"
    red_is_at_the_middle --texture a.jpeg
    looks_like "${pairs[@]%:*}"
    echo 'not a world file' >a.jpegw
    warns 'a.jpegw|six numbers|stretched' info s.json --texture a.jpeg
}

@test "a texture that GDAL reads in strips looks like the same PNG read whole" {
    scenery flat_scene
    scenery large_texture
    looks_like large.png large.tif
}

@test "a picture is turned as its Exif or TIFF tag says" {
    scenery flat_scene
    scenery turned_textures
    looks_like upright.png turned_{1..8}.jpg turned.{png,tif,jfif}
}

@test "a fourth band of infrared is not alpha, and true alpha still is" {
    scenery flat_scene
    scenery four_band_textures
    looks_like whole.tif infrared.tif
    looks_like deep.tif deep_infrared.tif
    looks_like clipped.tif infrared_border.tif
    looks_like overlay.png overlay.tif
    overfly info s.json --texture infrared.tif | grep 'infrared.tif is marked as alpha'
    overfly render s.json --texture whole.tif -o whole.png
    for texture in clipped.tif faint.png; do
        overfly render s.json --texture $texture -o view.png
        run -1 overfly compare whole.png view.png --tolerance 20
    done
}

@test "deep imagery gets its full contrast, whatever its offset, and its border is left out" {
    scenery flat_scene
    scenery deep_textures
    looks_like stretched.tif landsat.tif sentinel.tif reflectance.tif
    looks_like stretched_border.tif {zero,negative,nodata,nan}_border.tif
    looks_like pale.tif finished.tif
}

@test "a plain TIFF is as sharp as a PNG, and says when it is past the limit" {
    scenery flat_scene
    scenery wide_textures
    for texture in wide.png wide.tif; do
        overfly render s.json --texture $texture -o $texture.png --set 'camera.position=[585, 2, 285]'
    done
    overfly compare wide.png.png wide.tif.png
    warns 'wider.tif|20000 x 2|16384 x 2' info s.json --texture wider.tif
}

@test "a truncated JPEG is refused, and one with more after its end is not" {
    scenery flat_scene
    scenery cut_jpegs
    for kind in baseline progressive; do
        fails_with 2 "${kind}_cut.jpg|truncated" info s.json --texture ${kind}_cut.jpg
        looks_like $kind.jpg ${kind}_long.jpg
    done
}

@test "a fine texture averages out in linear light instead of flickering" {
    scenery peak_scene
    scenery checks_and_their_mean
    for texture in checks even; do
        overfly render s.json --texture $texture.png -o $texture.view.png --samples 1 \
            --set 'camera={"position": [100, 200, 100], "look_at": [870, 100, 390], "near": 50}'
    done
    overfly compare checks.view.png even.view.png --tolerance 4 --max-pixels 1%
}

@test "a track's point at the peak lands on the peak" {
    scenery peak_scene
    scenery tracks_at_peak
    for file in t.gpx t.geojson; do
        red_is_at_the_middle --set "appearance.tracks=[{\"file\": \"$file\", \"width\": 20}]"
    done
    head -c 100 t.gpx >short.gpx
    fails_with 2 'short.gpx' info s.json --set 'appearance.tracks=["short.gpx"]'
}

@test "ridges hide tracks and labels" {
    scenery ridge_scene
    overfly render s.json -o bare.png
    local z=1280 expected=0
    for name in far near; do
        overfly render s.json -o track.png --set "appearance.tracks=[\"$name.geojson\"]"
        overfly render s.json -o label.png --set "appearance.labels=[{\"text\": \"Zürich <&>\", \"at\": {\"x\": 900, \"z\": $z}}]"
        run -$expected overfly compare bare.png track.png
        run -$expected overfly compare bare.png label.png
        z=280 expected=1
    done
    fails_with 2 'font' render s.json --set appearance.font=h.tif --set 'appearance.labels=[{"text": "a", "at": [0, 0, 0]}]'
}

@test "sun.time allows for the grid's north, and needs a zone and a CRS" {
    scenery terrain_off_true_north
    info_holds '(.sun.azimuth | near(183.6; 0.2)) and (.sun.elevation | near(66.5; 0.1))' h.tif \
        --set appearance.sun.time=2025-06-21T13:09:40-07:00
    fails_with 2 'time zone' info h.tif --set appearance.sun.time=2025-06-21T13:00
    small_scene
    fails_with 2 'appearance.sun.time|CRS' info scene.json --set appearance.sun.time=2025-06-21T13:00Z
}

@test "the natural style is the default, with a sky that has no bands" {
    echo '{"terrain": {"generate": {"size": 33}}, "camera": {"position": [9000, 5000, 0], "pitch": 30}}' >s.json
    overfly render s.json --size 64x720 --passes color,normal
    scenery sky_is_blue_and_smooth
    fails_with 2 'appearance.palette|"desert"' info s.json --palette dessert
    fails_with 2 'color|#ff8800' info s.json --set 'appearance.water={"level": 1, "color": "blue"}'
}

@test "the short way for even blocks gives the pixels of the long one, which a layer that cannot be seen forces" {
    cp "$ROOT/scenes/checks/inputs/voids.png" data.png
    cat >s.json <<'JSON'
{"terrain": {"generate": {"seed": 5, "size": 129}}, "image": {"width": 302, "height": 202},
 "camera": {"position": [15000, 3000, 1000], "pitch": -6, "fov_y": 22}}
JSON
    for setting in image.samples=1 image.samples=4 image.samples=16 appearance.water=900 appearance.clouds=0.5 \
        appearance.mist=1200 terrain.curvature=true camera.fov_y=70 \
        'appearance.sun={"azimuth": 0, "elevation": 4}'; do
        overfly render s.json --set "$setting" -o - >short.ppm
        overfly render s.json --set "$setting" -o - >long.ppm \
            --set 'appearance.layers=[{"file": "data.png", "ramp": "magma", "opacity": 0}]'
        cmp short.ppm long.ppm || { echo "$setting" && return 1; }
    done
}

# is_cut_either_way CHECK OPTIONS...: one thread draws it in three panes side by side, and 16 draw it in whole bands.
is_cut_either_way() {
    for threads in 1 16; do
        rm -rf "by_$threads"
        overfly render "$ROOT/scenes/checks/$1.json" --size 533x126 --samples 4 --threads "$threads" -o "by_$threads" \
            --frames 0 --passes color,depth,normal,class,flow "${@:2}"
    done
    diff -r by_1 by_16
}

@test "no pass depends on how a frame is cut into panes" {
    is_cut_either_way natural_forest
    is_cut_either_way natural_forest --set image.shutter=0.5 --set appearance.background=transparent
    is_cut_either_way natural_weather --set camera.fov_y=12
    is_cut_either_way track_drawn --set camera.fov_y=12
    is_cut_either_way lens_orthographic --set camera.pitch=-90 --set camera.yaw=0
    is_cut_either_way plain_lod
}
