#!/usr/bin/env bats
# The class pass, and image.geometry.
load common

@test "each class has the colour that it names, and visible geometry is of all that is classed" {
    "$PYTHON" -m class_checks classes_agree
}

# bats test_tags=not-on-windows
@test "trees, lakes and clouds have their classes, and trees are in visible geometry only" {
    "$PYTHON" -m class_checks trees_are_seen
}

@test "class maps are named, verified and resumed like the other passes, and are no part of a video" {
    small_scene
    overfly render scene.json --passes class -o first
    cp -r first frames && rm frames/class_000001.png && cp frames/class_00000{0,2}.png
    run -1 overfly render scene.json --passes class --verify --quiet
    [ "$output" = $'frame 1: missing frames/class_000001.png\nframe 2: stale frames/class_000002.png' ]
    overfly render scene.json --passes class --resume --json | jq -e '.rendered == 2'
    diff -r first frames
    fails_with 2 'colour only' render scene.json -o - --passes class
}
