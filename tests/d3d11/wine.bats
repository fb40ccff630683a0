#!/usr/bin/env bats
# The real helper, under Wine.
load ../cli/common

d3d11() {
    "$PYTHON" -m d3d11_checks "$@"
}

# agrees OPTIONS...: on rough ground with a void, 1500 x 750.
agrees() {
    d3d11 write_rough_scene
    overfly compare --gpu s.json --json "$@" >result.json || { cat result.json && return 1; }
    jq -e '.match and (.adapter | startswith("Wine")) ' result.json
    d3d11 show_ground comparison
}

wine_processes() {
    pgrep -c '^(wine|Xvfb|overfly-d3d11)|\.exe$' || true
}

@test "the paths agree at an odd size, and the picture shows both and their difference" {
    agrees --size 333x217 --report report
    d3d11 side_by_side comparison frame_000000.png 333 217
    grep -q 'Direct3D 11 adapter: Wine' report/index.html
}

@test "the paths agree around voids" {
    agrees --set terrain.nodata=0 --set terrain.voids=open
}

@test "the paths agree when near and far cut the ground, and when skimming it" {
    agrees --set camera.near=350 --set camera.far=700
    agrees --set 'camera={"position": [0, 72, 750], "yaw": 135, "pitch": -8, "near": 0.05}' --set 'steps[0].climb=60'
}

@test "the paths agree on ridges a million times as far as near" {
    agrees --set 'camera={"position": [700, 3000, -10000], "look_at": [750, 50, 375], "fov_y": 2.5, "near": 0.01}' \
        --set 'steps=[]' --set terrain.exaggeration=3
}

@test "the paths agree on a curved world, where the curve brings ground into view and takes it out" {
    agrees --set terrain.curvature.radius=1500 --set terrain.cell_size=12 --set camera.pitch=-50 --set camera.fov_y=20
    agrees --set terrain.curvature.radius=4000 --frames 0
}

@test "the paths agree with several samples, and over several bands" {
    agrees --samples 4
    agrees --size 2500x1001 --frames 2
}

@test "the paths agree past 8192 pixels, where a band is drawn in pieces" {
    local from_above=(--set 'steps=[]' --set 'camera={"position": [750, 3000, 375], "pitch": -90}')
    agrees "${from_above[@]}" --size 9001x60 --set camera.fov_y=0.15
    agrees "${from_above[@]}" --size 60x9001 --set camera.fov_y=12
    agrees "${from_above[@]}" --size 16384x16 --set camera.fov_y=0.025 --samples 4
}

@test "the paths agree through a real lens and in a panorama, and an orthographic camera is refused" {
    set -- --size 320x160 --frames 0 --set camera.fov_y=null
    agrees "$@" --set 'camera.intrinsics={"fx": 260, "fy": 210, "cx": 140.25, "cy": 91}'
    agrees "$@" --set 'camera.intrinsics={"fx": 260, "fy": 210, "cx": 150, "cy": 80, "distortion": [-0.2, 0, 0, 0, 0]}'
    agrees "$@" --set camera.projection=cylindrical --set camera.fov_x=120
    fails_with 2 'Direct3D does not draw an orthographic camera' render s.json --backend d3d11 \
        --set camera.projection=orthographic
}

@test "the paths agree on 4097 x 4097" {
    d3d11 write_large_scene
    overfly compare --gpu s.json
}

@test "--tolerance replaces agreement" {
    small_scene
    run -1 overfly compare --gpu scene.json --size 640x400 --frames 0 --tolerance 0
}

@test "render and test draw with it, start it once, and leave no process behind" {
    small_scene
    cp scene.json other.json
    local before
    before=$(wine_processes)
    overfly test scene.json other.json --update --set terrain.generate.size=33
    overfly test scene.json other.json --set terrain.generate.size=33 --backend d3d11 --tolerance 2 --max-pixels 8 2>stderr
    [ "$(grep -c 'adapter: Wine' stderr)" -eq 1 ]
    overfly render scene.json --passes color,depth -o cpu
    overfly render scene.json --passes color,depth -o gpu --backend d3d11
    overfly compare cpu gpu --tolerance 20 --max-pixels 8
    run -1 overfly compare cpu gpu
    [ "$(wine_processes)" -eq "$before" ]
}

@test "an interrupted run leaves no process behind" {
    small_scene
    local before
    before=$(wine_processes)
    "$OVERFLY" render scene.json --set 'steps[0].frames=100000' --backend d3d11 3>&- &
    until [ -e frames/frame_000001.png ]; do kill -0 $! && sleep 0.1; done
    kill -TERM $!
    wait $! || [ $? -eq 143 ]
    [ "$(wine_processes)" -eq "$before" ]
}

@test "the natural style colours Direct3D's depth" {
    small_scene
    run overfly compare --gpu scene.json --size 320x200 --set appearance.style=natural --set appearance.water=500 --json --frames 2
    sed -n '/^{/,$p' <<<"$output" | jq -e '.psnr > 45 and .max_difference > 0 and .results[0].different_coverage <= 8'
}

@test "the manual's commands run" {
    ln -s "$ROOT/scenes" scenes
    ln -s "$BUILD" build
    sed -n 's|^build/overfly .*|& --size 320x180|p' "$ROOT/docs/direct3d.md" | bash -e
    ls gpu.png report/index.html
}
