#!/usr/bin/env bats
load common

check() {
    "$PYTHON" -m tree_checks "$@"
}

@test "trees stand on the skyline, and are in depth and normals only when all that is seen is asked for" {
    check trees_stand
}

@test "trees keep out of the water, off the heights and off a block's sides, and go on beyond the edge" {
    check trees_keep_to_their_ground
}

@test "grass and boulders break the skyline, change no class, and are the same on any number of threads" {
    check undergrowth_stands
}

@test "trees stay in their places, cast shadows, and hide no track" {
    check trees_are_fixed
    check tracks_show
}

@test "a camera that flies among the crowns is never blinded, and sees the same on any number of threads" {
    check camera_is_clear
}
