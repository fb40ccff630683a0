#!/usr/bin/env bats
# The appearance over time, and the shutter.
load common

check() {
    "$PYTHON" -m change_checks "$@"
}

@test "a frame of a changing flight equals the still of its values, alone or in a run" {
    check frames_equal_stills
}

@test "lines of poses change the appearance, and poses prints it for them" {
    check poses_carry_appearance
}

@test "a sun between two times keeps to its arc, and crosses the north only when that is meant" {
    check the_sun_keeps_to_its_arc
}

@test "a change may be a cut, or last through a repeat" {
    check changes_take_their_own_time
}

@test "shadows, water, cloud and snow come on without a pop" {
    check nothing_pops
}

@test "a flood never turns into a sea" {
    check a_flood_stays_a_flood
}

@test "shards make a changing flight, and only the frames that a change reaches go stale" {
    check resume_redraws_what_changed
}

@test "the shutter gives the mean over its time, but not across a cut, and leaves depth alone" {
    check the_shutter_averages
}
