#!/usr/bin/env bats
load common

@test "random terrain, lenses and poses at extreme scales are drawn right, or refused" {
    "$PYTHON" "$ROOT/tests/cli/extremes.py" "$OVERFLY" 0 200
}
