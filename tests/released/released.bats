#!/usr/bin/env bats
# What release 0.1.0 promised, held against a corpus that it wrote. See make_corpus.py.
load ../cli/common

PASSES=(--passes 'color,depth,normal')
PLAIN_FOLDERS=(pose_list spelt_out_defaults placed)

setup() {
    CORPUS=$BATS_TEST_DIRNAME/corpus
    cp -r "$CORPUS" "$BATS_TEST_TMPDIR/corpus"
    cd "$BATS_TEST_TMPDIR/corpus" || return
}

check() {
    "$PYTHON" "$BATS_TEST_DIRNAME/checks.py" "$@"
}

frames_in_video() {
    ffprobe -v error -count_frames -show_entries stream=nb_read_frames -of csv=p=0 "$1"
}

@test "poses keep their bits, in each format" {
    check scripts poses
    check scripts nerfstudio
    check scripts colmap
}

@test "info --json keeps its fields and their values" {
    check scripts info
}

@test "plain pixels, and depth and normals in either style, keep their bits" {
    check scripts passes
}

@test "released plain goldens pass, and --update leaves them alone" {
    mv plain/coarse.json . # see the next test
    overfly test plain
    overfly test plain --update
    diff -r golden "$CORPUS/golden"
}

@test "the released golden with lod loses the hems that hung under its edge, and nothing else" {
    overfly render plain/coarse.json -o coarse.png
    overfly render plain/coarse.json --set image.lod=0 -o exact.png
    check only_hems_are_gone golden/coarse/frame_000000.png coarse.png exact.png
}

@test "the schema takes released scripts" {
    check schema_takes_scripts
}

@test "a released plain frame counts as done, whatever keys its script has" {
    check stills_are_done
}

@test "released plain folders are done for --verify, --resume and --from" {
    for name in "${PLAIN_FOLDERS[@]}"; do
        overfly render "plain/$name.json" "${PASSES[@]}" -o "frames/$name" --verify
        overfly render "plain/$name.json" "${PASSES[@]}" -o "frames/$name" --resume --json | jq -e '.rendered == 0'
        overfly render "plain/$name.json" --from "frames/$name" -o from.mp4 2>stderr
        run -1 grep revision stderr
        overfly render "plain/$name.json" -o drawn.mp4
        cmp from.mp4 drawn.mp4
    done
    diff -r frames "$CORPUS/frames"
}

@test "--resume finishes a released plain folder, and draws only what it lacks" {
    for name in "${PLAIN_FOLDERS[@]}"; do
        rm "frames/$name/depth_000001.pfm"
        overfly render "plain/$name.json" "${PASSES[@]}" -o "frames/$name" --resume --json | jq -se '.[-1].rendered == 1'
        overfly render "plain/$name.json" "${PASSES[@]}" -o "frames/$name" --verify
        check same_samples {.,"$CORPUS"}/"frames/$name/depth_000001.pfm"
        overfly render "plain/$name.json" --from "frames/$name" -o film.mp4
    done
}

@test "released plain frames are stale for a changed script, each pass by itself" {
    for name in "${PLAIN_FOLDERS[@]}"; do
        for pass in color depth normal; do
            run -1 overfly render "plain/$name.json" --passes $pass -o "frames/$name" --verify --set camera.fov_y=44
            [[ $output == *'frame 0: stale'* ]]
        done
    done
}

@test "--from makes a film of a released natural folder, with a warning" {
    warns 'pixel revision 1' render natural/natural.json --from frames/natural -o film.mp4
    run -1 grep 'another scene' stderr
    [ "$(frames_in_video film.mp4)" -eq 3 ]
    diff -r frames "$CORPUS/frames"
}

@test "--from refuses a released natural folder with a gap, two fingerprints or two looks" {
    set -- render natural/natural.json --from frames/natural -o film.mp4
    cp stills/natural.png frames/natural/frame_000000.png
    fails_with 2 'stale' "$@"
    overfly render natural/natural.json --frames 0 -o frames/natural/frame_000000.png
    fails_with 2 'two looks|--resume' "$@"
    cp "$CORPUS"/frames/natural/* frames/natural
    overfly render natural/natural.json --frames 2 -o frames/natural/frame_000002.png
    fails_with 2 'two looks|--resume' "$@"
    rm frames/natural/frame_000002.png
    fails_with 2 'frame_000002.png is missing' "$@"
    [ ! -e film.mp4 ]
}

@test "--resume redraws a released natural folder, says why, and leaves one look" {
    set -- render natural/natural.json "${PASSES[@]}"
    overfly "$@" -o fresh
    run -1 overfly "$@" -o frames/natural --verify
    for selection in '--every=1' '--frames=1' '--every=2' '--shard=0/2'; do
        cp "$CORPUS"/frames/natural/* frames/natural
        warns 'pixel revision|natural' "$@" -o frames/natural --resume "$selection"
        for frame in frame_00000{0,1,2}.png; do cmp "fresh/$frame" "frames/natural/$frame"; done
        overfly "$@" -o frames/natural --verify
    done
    check same_samples {.,"$CORPUS"}/frames/natural/depth_000001.pfm
    check same_samples {.,"$CORPUS"}/frames/natural/normal_000001.png
}

@test "every released command still has its options" {
    check options
}

@test "released command lines keep their exit status, and what --json prints" {
    check commands
}

@test "a terrain file gives the released frames and first step, and takes every --set that it took" {
    check starters
}
