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

@test "the recipes for batch work run, and the data set's points and normals are the ground's" {
    py 'save("slope.png", np.tile(np.arange(30) * 2000, (30, 1)))
script("flight.json", terrain={"heightmap": "slope.png", "height_scale": 0.0005}, image={"width": 32, "height": 18},
       camera={"position": [15, 30, 15], "pitch": -80})'
    recipes() {
        sed -n '/^## Recipes/,/^## Clusters/p' "$ROOT/docs/batch.md" | sed -n "/^\`\`\`$1/,/^\`\`\`$/p" | grep -v '^```'
    }
    recipes sh | sed 's/overfly init/& --size 32x18 --set terrain.generate.size=33/' >recipes.sh
    PATH="$BUILD:$PATH" bash -eo pipefail recipes.sh
    py "$(recipes python)
on_top = normals[:, 2] > 0.5
assert on_top.sum() > 200 and np.allclose(points[on_top, 2], points[on_top, 0], atol=0.01)
assert np.allclose(normals[on_top], [-0.707, 0, 0.707], atol=0.01)"
}
