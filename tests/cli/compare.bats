#!/usr/bin/env bats
load common

helper() {
    "$PYTHON" -m compare_checks "$@"
}

# figures STATUS JQ_CONDITION ARGUMENTS...
figures() {
    run "-$1" --separate-stderr overfly compare --json "${@:3}"
    jq -e "$2" <<<"$output"
}

@test "equal pixels match, whatever the encoding" {
    helper one_picture_in_four_encodings
    for other in grey wide rgba; do
        figures 0 '.match and .different_pixels == 0 and .max_difference == 0 and .psnr == null and .ssim == 1' \
            grey.png $other.png
    done
    figures 0 '.match and .max_difference > 0' grey.png a.jpg --tolerance 30
}

@test "--tolerance and --max-pixels are inclusive" {
    helper pair_with_two_changed_pixels
    figures 1 '(.match | not) and .different_pixels == 2 and .max_difference == 10' a.png b.png
    figures 1 '.different_pixels == 1' a.png b.png --tolerance 3
    figures 0 '.different_pixels == 0' a.png b.png --tolerance 10
    figures 0 '.match' a.png b.png --max-pixels 2
    figures 0 '.match' a.png b.png --max-pixels 1%
    figures 1 '.match | not' a.png b.png --max-pixels 0.9%
    fails_with 2 '--max-pixels' compare a.png b.png --max-pixels 0.5
    run -1 overfly compare a.png b.png --diff out/diff.png --tolerance 3
    helper diff_shows_the_two_pixels out/diff.png
}

@test "PSNR and SSIM follow their definitions" {
    helper noisy_pair
    overfly compare a.png b.png --json >result.json || true
    helper figures_follow_their_definitions result.json
}

@test "size, alpha and the sixteenth bit all count" {
    helper nearly_black_pictures
    run -1 overfly compare a.png turned.png
    [[ $output == *'expected 6 x 4, but found 4 x 6'* ]]
    figures 1 '.different_pixels == 24' a.png clear.png
    figures 1 '.different_pixels == 24' a.png keyed.png
    figures 1 '.different_pixels == 4 and .max_difference == 1' a.png low.png
}

@test "depth maps are compared as floats, in either byte order" {
    helper depth_maps
    figures 0 .match a.pfm big.pfm
    figures 1 '.max_difference == 0.25' a.pfm b.pfm
    figures 0 .match a.pfm b.pfm --tolerance 0.25
    figures 1 '.different_pixels == 1 and .max_difference == null' a.pfm c.pfm --tolerance 1000
    fails_with 2 PFM compare a.pfm a.png
    head -c -1 a.pfm >short.pfm
    fails_with 2 'short.pfm|truncated' compare a.pfm short.pfm
}

@test "folders: a file in only one is a difference" {
    small_scene
    overfly render scene.json -o a/deep --passes color,depth
    cp -r a b
    figures 0 '.match and (.results | length) == 10' a b
    mv b/deep/frame_000001.png b/deep/frame_000002.png
    run -1 overfly compare a b --diff diffs
    [[ $output == *'frame_000001.png: missing from b'*'8 passed, 2 failed' ]]
    [ "$(names_in diffs/deep)" = frame_000002.png.diff.png ]
    run -1 overfly compare b a
    fails_with 2 'one of each' compare a scene.json
    fails_with 2 'nowhere' compare a nowhere
    mkdir x y
    fails_with 2 'no image' compare x y
}

@test "folders: links are followed, but not round a loop" {
    small_scene
    overfly render scene.json -o a/real --frames 0
    ln -s . a/here && ln -s . a/again && ln -s real a/latest
    cp -a a b
    figures 0 '[.results[].name] == ["latest/frame_000000.png", "real/frame_000000.png"]' a b
}
