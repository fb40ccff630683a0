#!/usr/bin/env bats
# What makes a frame stale, and what becomes of the frames and goldens of release 0.1.0.
load common

ALL=(--passes 'color,depth,normal')
NATURAL=(natural/natural.json -o frames/natural)

released() {
    cp -r "$ROOT/tests/released/corpus" . && cd corpus || return
}

revisions() {
    "$PYTHON" -m golden_checks print_revisions frames/natural
}

# bats test_tags=not-sanitized
@test "every key that changes a pixel makes frames stale" {
    "$PYTHON" -m staleness every_key
}

@test "so does every kind of file, and where it lies on the map" {
    "$PYTHON" -m staleness every_kind_of_file
}

# bats test_tags=not-sanitized
@test "no default that is spelled out does" {
    "$PYTHON" -m staleness every_default
}

@test "editing a step leaves the frames before it done" {
    small_scene
    overfly render scene.json "${ALL[@]}"
    run -1 overfly render scene.json "${ALL[@]}" --verify --quiet --set 'steps[1].strafe=2000'
    [ "$output" = $'frame 3: stale frames/frame_000003.png\nframe 4: stale frames/frame_000004.png' ]
}

@test "released plain frames stay done when a default is taken out of their script" {
    released
    set -- render plain/spelt_out_defaults.json -o frames/spelt_out_defaults --verify "${ALL[@]}"
    overfly "$@" --set camera.yaw=null --set camera.pitch=null --set 'steps[0].frames=null'
    run -1 overfly "$@" --set camera.yaw=1
}

@test "a released golden that fails names the right cause" {
    released
    "$PYTHON" -m golden_checks darken golden/spelt_out_defaults/frame_000000.png
    run -1 overfly test plain/spelt_out_defaults.json
    [[ $output != *revision* && $output != *changed* ]]
    run -1 overfly test plain/spelt_out_defaults.json --set camera.yaw=3
    [[ $output == *'terrain has changed'* && $output != *revision* ]]
    "$PYTHON" -m golden_checks darken golden/spelt_out_defaults/frame_000000.png 'overfly:pose={}'
    run -1 overfly test plain/spelt_out_defaults.json
    [[ $output == *'the camera has moved'* && $output != *revision* ]]

    mkdir golden/natural && cp frames/natural/frame_* golden/natural
    "$PYTHON" -m golden_checks darken golden/natural/frame_000000.png
    run -1 overfly test natural/natural.json
    [[ $output == *'pixel revision 1'* && $output != *changed* ]]
}

@test "a released depth map is stale if the PNG beside it has another pose" {
    released
    "$PYTHON" -m golden_checks darken frames/placed/frame_000001.png 'overfly:pose={}'
    for pass in color depth; do
        run -1 overfly render plain/placed.json -o frames/placed --verify --quiet --passes $pass
        [ "$(grep -o '^frame.*stale' <<<"$output")" = 'frame 1: stale' ]
    done
}

@test "--update deletes a released golden that no shot uses" {
    released
    cp golden/spelt_out_defaults/{frame_000000,old}.png
    overfly test plain/spelt_out_defaults.json --update
    [ "$(names_in golden/spelt_out_defaults)" = 'frame_000000.png frame_000001.png' ]
}

@test "--resume redraws a released natural folder, and says why" {
    released
    fails_with 1 '0 of 3|another pixel revision' render "${NATURAL[@]}" --verify
    warns 'redrawing 3 frames of another pixel revision' render "${NATURAL[@]}" --resume "${ALL[@]}"
    overfly render natural/natural.json -o fresh "${ALL[@]}"
    diff -r fresh frames/natural
}

# bats test_tags=not-sanitized
@test "--resume never leaves two looks, whatever is selected" {
    released
    cp -r frames/natural original
    for selection in --frames=1 --every=2 --shard=1/2 --shard=4/5; do
        cp original/* frames/natural
        warns 'mix two looks' render "${NATURAL[@]}" --resume $selection --json
        [ "$(revisions)" = '2 2 2' ]
        jq -se '.[-1].rendered == 3' stdout
    done
    cp original/* frames/natural
    fails_with 2 'frame_000000.png is not selected|another scene' render "${NATURAL[@]}" --resume --frames 1 --set camera.yaw=9
    diff -r original frames/natural
    seq 0 2 | xargs -P 3 -I{} "$OVERFLY" render "${NATURAL[@]}" --resume --shard {}/3 --set camera.yaw=9
    overfly render "${NATURAL[@]}" --verify --set camera.yaw=9
}

@test "--from takes released natural frames with a warning, if they are all of one scene and one look" {
    released
    set -- render natural/natural.json --from frames/natural -o film.mp4
    warns 'pixel revision 1, so' "$@"
    warns 'pixel revision 1, and seem to be of another scene' "$@" --set camera.yaw=9
    rm film.mp4
    fails_with 2 'stale' "$@" --size 64x40
    cp frames/natural/frame_000002.png kept.png
    cp frames/placed/frame_000002.png frames/natural
    fails_with 2 'frame_000002.png is stale' "$@"
    overfly render "${NATURAL[@]}" --frames 2
    fails_with 2 'frame_000002.png|two looks' "$@"
    overfly render "${NATURAL[@]}" --frames 0-1
    cp kept.png frames/natural/frame_000002.png
    fails_with 2 'frame_000002.png|two looks' "$@"
    [ ! -e film.mp4 ]
}
