#!/usr/bin/env bats
load common

@test "paged terrain has no hem under its edge, and no crack within it" {
    "$PYTHON" -m lod_checks paged_hems_keep_to_cracks
}
