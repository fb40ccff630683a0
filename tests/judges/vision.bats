#!/usr/bin/env bats
# What OpenCV, COLMAP and OpenEXR make of our files.
load ../cli/common

check() {
    "$PYTHON" "$BATS_TEST_DIRNAME/vision_checks.py" "$@" >&3
}

@test "OpenCV projects the ground where depth and flow put it, through a strongly distorted lens" {
    check opencv_agrees
}

@test "COLMAP triangulates a distorted set" {
    check colmap_triangulates
}

@test "an EXR holds every pass" {
    check exr_holds_every_pass
}
