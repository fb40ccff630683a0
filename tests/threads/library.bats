#!/usr/bin/env bats
load ../cli/common

@test "the library's tests, with threads that share a scene" {
    local unshuffled=(setarch -R) # see races.bats
    setarch -R true 2>/dev/null || unshuffled=()
    "${unshuffled[@]}" "${OVERFLY%/*}/tests/api-tests"
}
