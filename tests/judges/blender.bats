#!/usr/bin/env bats
# What Blender makes of our files.
load ../cli/common

@test "through a glTF camera in Blender, a summit lands on the pixel where we draw it" {
    "$PYTHON" "$BATS_TEST_DIRNAME/gltf_checks.py"
}
