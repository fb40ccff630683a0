#!/usr/bin/env bats
# Awkward views, held against an independent camera and Mesa's rasterizer.
load common

agrees() {
    "$PYTHON" -m reference_views "$1"
}

@test "agrees: every basic step at once, at an odd size" {
    agrees every_step
}

@test "agrees: a tall, thin image" {
    agrees tall
}

@test "agrees: one pixel, with no allowance" {
    agrees one_pixel
}

@test "agrees: skimming the ground" {
    agrees skimming
}

@test "agrees: straight down, and upside down" {
    agrees straight_down
    agrees upside_down
}

@test "agrees: outside the terrain, and below it" {
    agrees outside
}

@test "agrees: cut by near and far" {
    agrees clipped
}

@test "agrees: open voids and exaggeration" {
    agrees voids
}
