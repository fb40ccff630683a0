#!/usr/bin/env bats
# Eye height, the chase, and the film that --title makes.
load common

check() {
    "$PYTHON" -m director_checks "$@"
}

@test "with an eye height, every move stays on the ground, whatever the pitch" {
    check eyes_stay_over_the_ground
}

@test "lines of poses take any form of point" {
    check lines_take_any_point
}

@test "the walker has a distance, an altitude and an ascent, at an even or a recorded pace" {
    check the_walker_is_measured
}

@test "heights and times are read from every format, and a flight hangs in the air" {
    check every_format_has_heights_and_times
    check tracks_hang_in_the_air
}

@test "a chase keeps its sight and its walker in a level or an upright picture" {
    check the_chase_faces_its_sight
}

@test "no ridge, label or caption hides the marker" {
    check the_marker_is_never_lost
}

@test "a blend leaves the camera's place gently, clears the ground, and ends in the chase" {
    check a_blend_flies_into_the_chase
}

@test "a title makes a film of a chase, and without one the timing stays" {
    check a_title_makes_a_film
}
