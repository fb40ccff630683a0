#!/usr/bin/env bats
load common

check() {
    "$PYTHON" -m cause_checks "$@"
}

@test "a failed golden names the part and the keys that changed, and how far the camera went" {
    check each_part_is_named
}

@test "and where on the terrain the heights did" {
    check changed_heights_are_found
}

@test "a script of thousands of steps still tells" {
    check a_long_script_still_tells
}

@test "goldens that carry less still work, and claim no more than they know" {
    check older_goldens_say_less
}

@test "every pass can have goldens" {
    check every_pass_has_goldens
}

@test "a Git LFS pointer gets a hint, whatever it stands for" {
    check pointers_get_a_hint
}

@test "the report of 500 failures is small, and shows each" {
    check the_report_stays_small
}

@test "compare gives the change between heightmaps in metres, with a map" {
    check heights_compare_in_any_format
}

@test "and lines up those of other extents and maps" {
    check heights_are_lined_up
}

@test "two pictures are compared as heights only on request" {
    check pictures_are_heights_on_request
}
