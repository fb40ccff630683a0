#!/usr/bin/env bats
load common

helper() {
    "$PYTHON" -m render_checks "$@"
}

@test "frames go to frames/ by default, as RGB PNGs" {
    small_scene
    overfly render scene.json >stdout
    [ ! -s stdout ]
    [ "$(names_in frames)" = "$(echo frame_00000{0..4}.png)" ]
    helper is_a_shaded_rgb_frame frames/frame_000004.png
}

@test "selected frames keep their numbers and their bytes" {
    small_scene
    overfly render scene.json -o all
    overfly render scene.json -o some/deep --frames 4,0-2,1 --every 3 --threads 7
    [ "$(names_in some/deep)" = "frame_000000.png frame_000004.png" ]
    cmp all/frame_000004.png some/deep/frame_000004.png
    overfly render scene.json -o one.png --frames 3-
    cmp all/frame_000003.png one.png
}

@test "a pattern numbers the files, and other percent signs stay text" {
    small_scene
    overfly render scene.json -o 'out/%s%n 5%%_%04d.png' --frames 2 --passes depth,color
    [ "$(names_in out)" = '%s%n 5%_0002.png %s%n 5%_0002_depth.pfm' ]
}

@test "-o - streams the same pixels as PPM, in order" {
    small_scene
    overfly render scene.json --set 'steps[0].frames=40'
    overfly render scene.json --set 'steps[0].frames=40' -o - --threads 7 >stream
    helper stream_holds_the_frames 43
}

@test "depth is the distance along look, and infinite for sky" {
    helper flat_scene
    overfly render scene.json --passes depth
    [ "$(names_in frames)" = depth_000000.pfm ]
    helper depth_is_that_of_flat_ground frames/depth_000000.pfm
}

# bats test_tags=not-on-windows
@test "a failed write is exit 3, and leaves the older file and nothing else" {
    small_scene
    mkdir out && echo older >out/frame_000000.png
    (
        ulimit -f 4
        fails_with 3 'out/frame_00000|File too large' render scene.json -o out --size 640x400
    )
    [ "$(names_in out)" = frame_000000.png ]
    [ "$(cat out/frame_000000.png)" = older ]
    fails_with 3 'scene.json|a file has that name' render scene.json -o scene.json/frames
    for command in 'render -o -' poses info; do
        run -3 bash -c "'$OVERFLY' $command scene.json >/dev/full"
        [[ $output == *'No space left'* ]]
    done
}

# bats test_tags=not-on-windows
@test "progress is a bar on a terminal, plain elsewhere, and absent with --quiet" {
    small_scene
    script -qec "'$OVERFLY' render scene.json" /dev/null | grep -E '\[#+-+\] 1/5 frames, [0-9.]+ frames/s, [0-9:]+ left'
    run -0 overfly render scene.json
    [[ $output == '5 frames in '* && $output != *$'\r'* ]]
    run -0 overfly render scene.json --quiet
    [ -z "$output" ]
}

@test "--memory, and which frames came before, change no pixel" {
    small_scene
    natural=(scene.json --set appearance.style=natural --size 200x120)
    overfly render "${natural[@]}" -o roomy
    overfly render "${natural[@]}" -o cramped --memory 1K --threads 3
    overfly render "${natural[@]}" -o alone.png --frames 4
    overfly compare roomy cramped
    overfly compare roomy/frame_000004.png alone.png
}
