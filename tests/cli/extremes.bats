#!/usr/bin/env bats
load common

@test "random terrain, lenses and poses at extreme scales are drawn right, or refused" {
    "$PYTHON" "$ROOT/tests/cli/extremes.py" "$OVERFLY" 0 200
}

@test "and so are the other kinds of camera" {
    "$PYTHON" "$ROOT/tests/cli/extremes.py" "$OVERFLY" 10000 10045
}
