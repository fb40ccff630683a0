#!/usr/bin/env bats
load common

@test "every script key and option is in the manual" {
    cat "$ROOT"/docs/*.md >manual
    overfly schema | jq -r '.. | .properties? // {} | keys[]' | sort -u >words
    overfly --help | grep -oE -- '--[a-z-]+' | grep -v output >>words
    [ "$(wc -l <words)" -gt 100 ]
    while read -r word; do
        grep -qE -- "[\`\" ]${word/\$/.}[\`\" ]" manual || { echo "$word is not in the manual" && return 1; }
    done <words
}

@test "the manual's scripts render, with no warning" {
    awk '/^```json/ { file = "example" ++n ".json"; next } /^```/ { file = "" } file { print >file }' "$ROOT"/docs/*.md
    for script in example*.json; do
        run -0 overfly render "$script" --size 32x18 --every 20 --quiet
        [ -z "$output" ]
    done
}
