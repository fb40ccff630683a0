#!/usr/bin/env bats
load common

check() {
    "$PYTHON" -m curvature_checks "$@"
}

@test "the horizon of a plain and of the sea dips as the formula says, and hides a far peak" {
    check horizons_dip
    check peak_sinks
}

@test "curved ground, water and walls are as a ray caster has them" {
    check ray_caster_agrees
}

@test "insets, paged terrain and made-up country sink too, and shadows are shorter" {
    check land_sinks
    check shadows_shorten
}

@test "big flat cells under curved water are neither flooded nor left dry" {
    check shores_keep_to_true_heights
}

@test "tracks and labels sink with the ground, and go behind the horizon" {
    check overlays_sink
}

@test "the camera frames a curved terrain of any width, and other poses are as before" {
    check framing_holds
}

@test "info suggests the curve for wide terrain, and another body has its own" {
    check bodies_are_told_apart
    refuses '{"terrain": {"generate": {"size": 9}, "curvature": 6371000}}' 'terrain.curvature|true, false or an object'
    refuses '{"terrain": {"generate": {"size": 9}, "cell_size": 1e7, "curvature": {"radius": 2}}}' 'radius of 2|limit'
}
