#!/usr/bin/env bats
# Each kind of work that threads share. ThreadSanitizer fails the program if it sees a race.
load ../cli/common

# Older runtimes cannot cope with where a recent kernel puts things, unless it is told not to shuffle them.
overfly() {
    local unshuffled=(setarch -R)
    setarch -R true 2>/dev/null || unshuffled=()
    "${unshuffled[@]}" "$OVERFLY" "$@" --threads 5
}

@test "a sequence to files, resumed, verified and streamed" {
    small_scene
    set -- scene.json --set 'steps[1].frames=40' --samples 4
    overfly render "$@" --passes color,depth,normal,class --every 2
    overfly render "$@" --passes color,depth,normal,class --resume --json
    overfly render "$@" --passes color,depth,normal,class --verify
    overfly render "$@" -o - >stream
}

@test "one large frame, with coarse geometry, from a file with voids" {
    "$PYTHON" -m film_checks write_hills_with_void hills.png 900 700
    overfly render hills.png --set terrain.nodata=0 --set image.lod=1 --set appearance.style=plain -o view.png
}

@test "the natural style, with a texture and a label, and its preview and video" {
    "$PYTHON" -m film_checks write_picture picture.png 600 500
    echo '{"terrain": {"generate": {"size": 300}}, "image": {"width": 64, "height": 48}, "steps": [{"yaw": 9, "frames": 7}],
        "appearance": {"texture": "picture.png", "water": 600, "labels": [{"text": "A", "at": {"x": 9000, "z": 9000}}]}}' >scene.json
    overfly render scene.json -o film.mp4
    overfly preview scene.json --set terrain.generate.size=33 --set appearance.style=plain
}

@test "a light that changes, with read-outs, insets and a shutter" {
    echo '{"terrain": {"generate": {"size": 65}}, "image": {"width": 64, "height": 48, "shutter": 0.5},
        "steps": [{"yaw": 9, "frames": 7, "appearance": {"sun": {"azimuth": 200}, "water": 900}}],
        "appearance": {"captions": ["{time}"], "insets": ["profile", "map"]}}' >scene.json
    overfly render scene.json
}

@test "trees, clouds and made-up country, over terrain that is read in pages" {
    "$PYTHON" -c "import numpy; (numpy.arange(129 * 129) % 129).astype('<f4').tofile('slope.r32')"
    echo '{"terrain": {"heightmap": "slope.r32", "cell_size": 30, "height_scale": 1, "paged": true},
        "image": {"width": 48, "height": 32, "lod": 1, "geometry": "visible"}, "steps": [{"yaw": 9, "frames": 3}],
        "camera": {"position": [900, 90, 900], "pitch": -10},
        "appearance": {"palette": {"tree_line": 3000, "snow_line": 4000}, "clouds": 0.5}}' >scene.json
    overfly render scene.json --passes color,depth,class
}

@test "golden tests that are made, pass and fail" {
    small_scene
    set -- scene.json --set 'steps=[{"walk": 4000, "frames": 12}]'
    overfly test "$@" --update
    overfly test "$@"
    run -1 overfly test "$@" --set camera.yaw=1 --report report
}
