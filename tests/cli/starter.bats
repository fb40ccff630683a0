#!/usr/bin/env bats
load common

check() {
    "$PYTHON" -m starter_checks "$@"
}

@test "the starter's palette and sea suit the place, and give way to the user" {
    check palettes_suit_places seas_are_found user_wins
}

@test "the starter fills gaps but not an outline, and open voids get a warning" {
    check gaps_are_filled a_runaway_fill_is_named
}

@test "any terrain fills the frame under a sky, all round the orbit, with the camera clear of ground and cloud" {
    check terrain_fills_the_frame camera_is_clear
}
