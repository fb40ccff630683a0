#!/usr/bin/env bats
load common

helper() {
    "$PYTHON" -m batch_checks "$@"
}

ALL=(--passes 'color,depth,normal')

# The frames that a --resume rendered, on one line.
resumed() {
    overfly render scene.json --resume --json "$@" | jq -rs '[.[].frame // empty] | join(" ")'
}

@test "shards that share a folder give exactly the files of one run" {
    small_scene
    local options=(--set 'steps[0].frames=30' --frames 3-29 --every 2 "${ALL[@]}")
    overfly render scene.json -o whole "${options[@]}"
    seq 0 2 | xargs -P 3 -I{} "$OVERFLY" render scene.json -o parts --shard {}/3 "${options[@]}"
    diff -r whole parts
    overfly render scene.json -o none --shard 7/9
    fails_with 2 '--shard' render scene.json --shard 3/3
}

@test "--resume redoes what is missing, truncated or stale, and nothing else; --verify lists it" {
    small_scene
    overfly render scene.json "${ALL[@]}"
    cp -r frames clean
    overfly render scene.json --verify "${ALL[@]}"
    [ -z "$(resumed "${ALL[@]}")" ]
    rm frames/normal_000000.png
    truncate -s -1 frames/depth_000001.pfm frames/frame_000004.png
    cp frames/depth_000002.pfm frames/depth_000003.pfm
    run -1 overfly render scene.json --verify --quiet "${ALL[@]}"
    [ "$output" = $'frame 0: missing frames/normal_000000.png\nframe 1: damaged frames/depth_000001.pfm\nframe 3: stale frames/depth_000003.pfm\nframe 4: damaged frames/frame_000004.png' ]
    [ "$(resumed "${ALL[@]}")" = '0 1 3 4' ]
    diff -r clean frames
}

@test "a depth map with a block of zeros is damaged, and replacing another scene's frames gets a warning" {
    small_scene
    overfly render scene.json --passes depth
    dd if=/dev/zero of=frames/depth_000002.pfm bs=512 seek=3 count=1 conv=notrunc
    run -1 overfly render scene.json --passes depth --verify --quiet
    [ "$output" = 'frame 2: damaged frames/depth_000002.pfm' ]
    warns 'replacing 4 frames' render scene.json --passes depth --resume --set camera.fov_y=70
}

@test "another script or terrain makes frames stale, also with no colour" {
    helper hills_scene 60000
    overfly render scene.json --passes depth
    [ -z "$(resumed --passes depth)" ]
    helper hills_scene 60001
    [ "$(resumed --passes depth)" = '0 1' ]
    [ "$(resumed --passes depth --set camera.fov_y=50)" = '0 1' ]
}

@test "a PFM's header has a short scale of exactly -1, in each of its spellings" {
    small_scene
    overfly render scene.json --passes depth --size 2x2 --set 'steps=[{"frames": 599}]'
    helper pfm_headers_suit_every_reader frames
}

# bats test_tags=not-on-windows
@test "a PFM is known by its attribute where its header cannot tell, and by its header in a copy" {
    small_scene
    set -- render scene.json --passes depth --frames 0
    overfly "$@" -o old
    overfly "$@" -o new --set camera.yaw=5
    cp -r new copy
    overfly "$@" -o copy --verify --set camera.yaw=5
    run -1 overfly "$@" -o copy --verify
    helper give_header_of {new,old}/depth_000000.pfm
    run "-$(helper count_attributes old/depth_000000.pfm)" overfly "$@" -o old --verify --set camera.yaw=5
    cp new/depth_000000.pfm old
    overfly "$@" -o old --verify --set camera.yaw=5
}

@test "--depth-format npy has 0 for sky, and is resumed and verified like a PFM" {
    small_scene
    set -- --passes depth --depth-format npy
    overfly render scene.json --passes depth -o pfm
    overfly render scene.json "$@"
    helper npy_is_the_pfm_with_zero_for_sky frames/depth_000002.npy pfm/depth_000002.pfm
    cp -r frames clean
    truncate -s -1 frames/depth_000000.npy
    dd if=/dev/zero of=frames/depth_000001.npy bs=512 seek=18 count=1 conv=notrunc
    cp frames/depth_00000{2,3}.npy
    run -1 overfly render scene.json "$@" --verify --quiet
    [ "$(cut -d ' ' -f 2-3 <<<"$output" | xargs)" = '0: damaged 1: damaged 3: stale' ]
    [ "$(resumed "$@")" = '0 1 3' ]
    diff -r clean frames
    fails_with 2 '--depth-format npy -o view.png' render scene.json -o view.npy
    fails_with 2 '--format nerfstudio' poses scene.json --depth-format npy
}

@test "COLMAP's image ids count the selected frames from 1" {
    small_scene
    overfly poses scene.json --format colmap --every 2 -o sparse
    [ "$(awk '/^[0-9]/ { print $1, $10 }' sparse/images.txt | xargs)" = \
        '1 frame_000000.png 2 frame_000002.png 3 frame_000004.png' ]
}

# bats test_tags=not-on-windows
@test "twenty kills, each followed by --resume, end in the bytes of one clean run" {
    small_scene
    local options=(--set 'steps[0].frames=1500' --size 160x100 --quiet "${ALL[@]}")
    overfly render scene.json -o clean "${options[@]}"
    mkdir frames && echo mine | tee frames/notes.txt >clean/notes.txt
    helper kill_twenty_times render scene.json --resume --json "${options[@]}"
    run -1 overfly render scene.json --verify "${options[@]}"
    touch frames/.frame_000000.png.overfly-part
    overfly render scene.json --resume "${options[@]}"
    diff -r clean frames
}

@test "a closed pipe ends -o - quietly" {
    small_scene
    overfly render scene.json --set 'steps[0].frames=900000' -o - 2>stderr | head -c 10 >/dev/null
    [ "${PIPESTATUS[0]}" -eq 0 ]
    [ ! -s stderr ]
}

@test "--json gives a line for each frame, then a summary" {
    small_scene
    overfly render scene.json --json --passes color,depth | jq -es 'length == 6 and .[1].depth == "frames/depth_000001.pfm"
        and (.[5] | .summary and .rendered == 5 and .seconds >= .render_seconds and .render_seconds > 0)'
}

@test "pixels lifted by depth and matrices land on the same ground in another frame" {
    helper plane_scene
    overfly render scene.json --passes depth
    overfly poses scene.json >poses.jsonl
    helper lifted_pixels_land_on_the_plane
}

@test "nerfstudio and COLMAP get the same cameras" {
    small_scene
    local options=(--set 'steps[1]={"pitch": 170, "roll": 100, "yaw": 250, "fov_y": 70, "frames": 9}')
    overfly poses scene.json "${options[@]}" >poses.jsonl
    overfly poses scene.json "${options[@]}" --format nerfstudio >transforms.json
    overfly poses scene.json "${options[@]}" --format colmap -o sparse
    helper formats_have_the_same_cameras
}
