#!/usr/bin/env bats
# Awkward views, held against an independent camera and Mesa's rasterizer.
load common

# agrees CAMERA STEPS [IMAGE [TERRAIN]], as Python values. The terrain is 1500 x 750, and 100 high.
agrees() {
    py "heights = 1 + hills(151, 101) * 65000; heights[40:47, 60:75] = 0; save('h.png', heights)
script('s.json', terrain={'heightmap': 'h.png', 'cell_size': [10, 7.5], 'height_range': [0, 100], ${4-}},
       appearance={'style': 'plain', 'sun': {'azimuth': 100, 'elevation': 30}}, camera=$1, steps=$2,
       image=${3:-dict(width=480, height=270)})"
    "$PYTHON" "$ROOT/tests/reference/agree.py" "$OVERFLY" "$BUILD/tests/llvmpipe" s.json
}

@test "agrees: every basic step at once, at an odd size" {
    agrees 'dict(position=[200, 300, 50], yaw=40, pitch=-25)' \
        '[dict(walk=300, strafe=90, rise=60, climb=50, yaw=70, pitch=-20, roll=30, frames=3, ease="in_out"),
          dict(yaw=-30, frames=0), dict(walk=-100, frames=2, ease="in"), dict(strafe=80, ease="out", frames=2)]' \
        'dict(width=333, height=217)'
}

@test "agrees: tall, thin and tiny images" {
    agrees 'dict(position=[700, 400, 0], pitch=-40)' '[]' 'dict(width=37, height=901)'
    agrees 'dict(position=[700, 400, 0], pitch=-40)' '[]' 'dict(width=1, height=1)'
}

@test "agrees: skimming the ground" {
    agrees 'dict(position=[0, 72, 750], yaw=135, pitch=-8, near=0.05)' '[dict(walk=500, climb=95, frames=5)]'
}

@test "agrees: straight down, and upside down" {
    agrees 'dict(position=[750, 900, 375], look_at=[750, 0, 375])' '[dict(yaw=50, frames=2)]'
    agrees 'dict(position=[750, 250, 700], pitch=-150)' '[dict(roll=180, frames=3)]'
}

@test "agrees: outside the terrain, and below it" {
    agrees 'dict(position=[-2000, 900, -1500], look_at=[700, 0, 400], fov_y=20)' '[dict(climb=-950, pitch=16, frames=3)]'
}

@test "agrees: cut by near and far" {
    agrees 'dict(position=[750, 160, 0], pitch=-20, near=220, far=520, fov_y=100)' '[dict(walk=100, yaw=40, frames=3)]'
}

@test "agrees: open voids and exaggeration" {
    agrees 'dict(position=[680, 420, 200], pitch=-50)' '[dict(strafe=100, frames=2)]' '' \
        "'nodata': 0, 'voids': 'open', 'exaggeration': 2"
}
