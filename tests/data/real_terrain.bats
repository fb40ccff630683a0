#!/usr/bin/env bats
# Checks on real elevation files, which are not part of the project. `make test-data DATA=folder` runs them.
load ../cli/common

@test "Rainier and the Grand Canyon agree with the reference" {
    for scene in rainier grand_canyon; do
        "$PYTHON" "$ROOT/tests/reference/agree.py" "$OVERFLY" "$BUILD/tests/llvmpipe" "$DATA/$scene.json" >&3
    done
}

@test "Direct3D agrees on Rainier and the Grand Canyon" {
    for scene in rainier grand_canyon; do
        overfly compare --gpu "$DATA/$scene.json"
    done
}
