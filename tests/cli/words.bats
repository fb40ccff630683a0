#!/usr/bin/env bats
# Labels, captions and insets.
load common

check() {
    "$PYTHON" -m word_checks "$@"
}

@test "named points in GPX, KML, CSV and GeoJSON become labels" {
    check files_give_labels
}

@test "labels and captions fade, by time and by distance" {
    check words_fade
}

@test "a label is as sharp between pixels as on them, and the picture's edge never cuts it" {
    check labels_stay_whole_and_sharp
}

@test "crowded labels all show" {
    check crowded_labels_all_show
}

@test "Arabic, Hebrew and Devanagari are shaped, fonts fall back, and a missing letter is warned of" {
    check scripts_are_shaped
}

@test "lines break, where they are told to and where they must" {
    check lines_break
}

@test "read-outs are filled in, and all else stays text" {
    check text_stays_text
}

@test "captions take their places, and stack" {
    check captions_take_their_places
}

@test "the profile and the map follow the walker" {
    check insets_follow_the_walker
}
