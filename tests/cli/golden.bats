#!/usr/bin/env bats
load common

helper() {
    "$PYTHON" -m golden_checks "$@"
}

suite() {
    mkdir scenes
    helper suite
    overfly test scenes --update
}

@test "goldens are the named shots, or else every frame" {
    suite
    [ "$(names_in golden)" = "named named/one.png named/two.png unnamed unnamed/frame_000000.png unnamed/frame_000001.png" ]
    overfly render scenes/named.json --frames 3 -o three.png
    overfly compare three.png golden/named/one.png
    run -0 overfly test scenes
    [[ $output == *'4 passed, 0 failed' ]]
    overfly test scenes/named.json
    [ ! -e failures ]
}

@test "pixels are compared, not files" {
    suite
    helper recode_as_grey golden/named/one.png
    cp golden/named/one.png recoded.png
    overfly test scenes --update
    cmp recoded.png golden/named/one.png
}

@test "one changed height sample fails, and the evidence is kept until it passes" {
    suite
    helper raise_sample scenes/h.png 25 20 4000
    run -1 overfly test scenes
    [[ $output == *'terrain has changed'*failures/named/one.actual.png*failures/named/one.diff.png* ]]
    run -1 overfly compare golden/named/one.png failures/named/one.actual.png
    overfly test scenes --max-pixels 5%
    [ -z "$(names_in failures/named)" ]
}

@test "the sun moved by a degree fails" {
    suite
    run -1 overfly test scenes --set appearance.sun.azimuth=316
    [[ $output == *'0 passed, 4 failed' ]]
}

@test "--update rewrites only what changed, and lists it" {
    suite
    touch -d 2001-01-01 golden/*/*
    run -0 overfly test scenes/named.json --update --set 'steps[1].walk=3'
    [[ $output == *'updated named/two'* && $output != *'updated named/one'* ]]
    [ "$(find golden -type f -newermt 2002-01-01)" = golden/named/two.png ]
}

@test "missing and unused goldens fail, and --update deletes only its own" {
    suite
    mv golden/named/two.png golden/named/old.png
    cp scenes/h.png golden/named/mine.png
    run -1 overfly test scenes
    [[ $output == *'no golden golden/named/two.png'*--update*'mine.png: no shot uses'*'old.png: no shot uses'* ]]
    run -1 overfly test scenes --update
    [ "$(names_in golden/named)" = "mine.png one.png two.png" ]
}

@test "--update deletes no frame that render wrote, and nothing in a subfolder" {
    suite
    overfly render scenes/named.json --frames 1 -o golden/named
    overfly render scenes/named.json --frames 3 -o golden/named/kept/frames
    cp golden/named/{one.png,kept}
    run -1 overfly test scenes --update
    [[ $output == *'frame_000001.png: no shot uses this picture, and it is not a golden'*'4 passed, 1 failed' ]]
    [ "$(names_in golden/named)" = 'frame_000001.png kept kept/frames kept/frames/frame_000003.png kept/one.png one.png two.png' ]
}

@test "loops of symbolic links are not followed round" {
    suite
    mkdir scenes/{a,b} && mv scenes/unnamed.json scenes/a && cp scenes/h.png scenes/a
    for folder in scenes golden/named; do
        ln -s . $folder/here && ln -s . $folder/again
    done
    ln -s ../b scenes/a/to_b && ln -s ../a scenes/b/to_a
    run -0 overfly test scenes
    [[ $output == *'4 passed, 0 failed' ]]
}

# The cap is on CPU time, and a search for each of the others takes a hundred times what one search does.
@test "a script beside thousands of others costs one search" {
    suite
    helper crowd 3000
    mkdir scenes/mine && cp scenes/h.png scenes/mine && mv scenes/named.json scenes/mine
    (ulimit -t 5 && overfly test scenes/mine >stdout)
    grep '2 passed, 0 failed' stdout
}

@test "goldens whose script is gone fail, but not those of a folder beside the one tested" {
    suite
    mkdir scenes/part && mv scenes/unnamed.json scenes/part && cp scenes/h.png scenes/part
    overfly test scenes/part
    rm -r scenes/part
    run -1 overfly test scenes --update
    [[ $output == *'no script uses the goldens in golden/unnamed'* ]]
    [ -e golden/unnamed/frame_000000.png ]
}

@test "an older pixel revision is named as the cause" {
    suite
    helper darken golden/named/one.png overfly:pixel_revision=0
    run -1 overfly test scenes
    [[ $output == *'pixel revision 0'* ]]
}

@test "a broken script does not stop the others" {
    suite
    echo '{' >scenes/broken.json
    fails_with 2 'broken.json|line 2' test scenes
    grep '4 passed, 1 failed' stdout
}

@test "no script, one name twice and a name that leaves its folder are errors" {
    suite
    mkdir empty scenes/more
    fails_with 2 'no script' test empty
    fails_with 2 'would leave its folder' test scenes/named.json --update --set 'steps[0].name=../../escaped'
    fails_with 2 'two shots are named "two"' test scenes/named.json --update --set 'steps[0].name=two'
    cp scenes/{named.json,h.png} scenes/more
    fails_with 2 'scenes/more/named.json|same name' test scenes
    [ "$(names_in golden/named)" = "one.png two.png" ]
    [ ! -e escaped.png ]
}

# bats test_tags=not-on-windows
@test "names stay text in JUnit and in the report, which puts failures first" {
    suite
    local name='<img src=x onerror="a">&é'
    overfly test scenes/named.json --update --set "steps[1].name=$name"
    echo '[' >$'scenes/\x01\xff.json'
    run -2 overfly test scenes/named.json $'scenes/\x01\xff.json' --set "steps[1].name=$name" --set 'steps[1].walk=3' \
        --junit results.xml --report report
    helper name_stays_text "$name"
}

@test "a PNG says what it shows, but not when or where it was made" {
    suite
    overfly render scenes/named.json --frames 3 -o a.png
    mkdir moved && cp scenes/h.png moved/other.png
    jq '.terrain.heightmap = "other.png" | .camera.fov_y = 45' scenes/named.json >moved/tidy.json
    overfly render moved/tidy.json --frames 3 -o b.png
    cmp a.png b.png
    helper raise_sample moved/other.png 0 0 1
    overfly render moved/tidy.json --frames 3 -o c.png
    helper stamps_tell_terrains_apart a.png c.png
}

@test "making a blank golden, or one for each of many frames, gets a warning" {
    small_scene
    warns 'scene/turned is all one colour' test scene.json --update --set camera.pitch=80
    warns 'names no shot|121 frames' test scene.json --update --size 8x8 --set 'steps=[{"seconds": 4}]'
}
