#!/usr/bin/env bats
# Layers, a map's insets, the background, and the files that hold them.
load common

check() {
    "$PYTHON" -m layer_checks "$@"
}

@test "data in any CRS keeps the colours of its ramp, in any light" {
    check data_keeps_the_colours_of_its_ramp
}

@test "a ramp's range is fitted or given, and it may be see-through" {
    check ranges_and_opacity
}

@test "polygons have holes, and may overlap and run either way" {
    check polygons_have_holes
}

@test "layers lie in order" {
    check layers_lie_in_order
}

@test "a splat map mixes colours and tiling pictures" {
    check a_splat_map_mixes_its_materials
}

@test "the legend has the ramp" {
    check the_legend_has_the_ramp
}

@test "the scale bar is as long as it says" {
    check the_scale_bar_is_as_long_as_it_says
}

@test "the compass points north" {
    check the_compass_points_north
}

@test "a panorama's bearings are from true north" {
    check bearings_are_true
}

@test "contours keep their width over uneven cells" {
    check contours_keep_their_width
}

@test "heights are written on the heavier contours" {
    check contours_have_their_heights
}

@test "alpha is smooth, has no fringe, and agrees with a background colour" {
    check alpha_is_smooth_and_has_no_fringe
}

@test "NumPy's files of every type are heights" {
    check arrays_of_every_type_are_heights
}

@test "PNG, TIFF, WebM and MOV have alpha, and the others say that they do not" {
    check transparent_stills
    overfly render scene.json -o film.mov
    ffmpeg -v error -i film.mov -f rawvideo -pix_fmt rgba mov.raw
    check same_alpha mov.raw
    overfly render scene.json
    overfly render scene.json --from frames -o film.webm
    ffmpeg -v error -c:v libvpx-vp9 -i film.webm -f rawvideo -pix_fmt rgba webm.raw
    check same_alpha webm.raw
    warns 'cannot be transparent' render scene.json -o film.mp4
}

@test "JPEG, TIFF, EXR and flow are resumed, and known when damaged or stale" {
    small_scene
    for kind in jpg tif exr; do
        set -- render scene.json --passes color,depth,flow --depth-format tif -o "$kind/%d.$kind"
        overfly "$@"
        overfly "$@" --verify
        cp -r "$kind" whole
        truncate --size=-1 "$kind/1.$kind"
        run -1 overfly "$@" --verify --quiet
        [ "$output" = "frame 1: damaged $kind/1.$kind" ]
        overfly "$@" --resume
        diff -r whole "$kind"
        run -1 overfly "$@" --verify --quiet --set 'steps[1].strafe=10'
        [[ ${lines[0]} == 'frame 2: stale'* && ${#lines[@]} -eq 3 ]]
        rm -r "$kind" && mv whole "$kind" # a copy, which has lost the flow's tags
        overfly "$@" --verify
        run -1 overfly "$@" --verify --quiet --set 'steps[1].strafe=10'
        [[ ${lines[0]} == 'frame 2: stale'* ]]
    done
    run -1 overfly render scene.json --passes color -o 'exr/%d.exr' --verify
}

@test "a bad layer or background is refused" {
    refuses '{"terrain": {}, "appearance": {"background": "white"}}' '"sky", "transparent" or a colour'
    refuses '{"terrain": {}, "appearance": {"layers": [{"file": "a", "range": [2, 1]}]}}' 'layers[0]|range'
    refuses '{"terrain": {}, "appearance": {"layers": [{"file": "a", "ramp": [[2, "#000"], [1, "#fff"]]}]}}' 'must rise'
    refuses '{"terrain": {}, "appearance": {"layers": [{"file": "a", "ramp": "jet"}]}}' 'viridis'
    refuses '{"terrain": {"generate": {"size": 9}}, "appearance": {"layers": ["none.tif"]}}' 'layers[0]|none.tif'
}
