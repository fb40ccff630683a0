#!/usr/bin/env bats
# Each limit is refused by name, before anything large is allocated or any long work is done.
load common

helper() {
    "$PYTHON" -m render_checks "$@"
}

T='"terrain": {"generate": {"size": 9}}'

# The caps are on memory and CPU time. A sanitizer reserves terabytes, so it is given its own kind of cap.
overfly() (
    ulimit -t 5
    grep -q __asan_init "$OVERFLY" || ulimit -d 200000
    ASAN_OPTIONS=max_allocation_size_mb=200 exec "$OVERFLY" "$@" --threads 2
)

@test "a script's size, frames, steps and depth" {
    refuses "{$T, \"steps\": [{\"frames\": 1000000}]}" '1,000,000 frames'
    refuses "{$T, \"steps\": [{\"seconds\": 1e9}]}" '1,000,000 frames'
    refuses "{$T, \"steps\": [{\"repeat\": 1001, \"steps\": [{\"repeat\": 1000, \"steps\": [{\"frames\": 0}]}]}]}" '1,000,000 steps'
    refuses "{$T, \"steps\": [{\"repeat\": 1000000, \"steps\": [{\"repeat\": 1000000, \"steps\": []}]}]}" '1,000,000 steps'
    local steps='{}'
    for _ in {1..16}; do steps="{\"repeat\": 1000000, \"steps\": [$steps]}"; done
    refuses "{$T, \"steps\": [$steps]}" '1,000,000 steps'
    refuses "{$T, \"steps\": [{\"repeat\": 1, \"steps\": [$steps]}]}" '16 deep'
    head -c 17000000 /dev/zero | tr '\0' ' ' >big.json
    fails_with 2 '16 MiB' info big.json
    yes ' ' | fails_with 2 '16 MiB' info -
    head -c 1000000 /dev/zero | tr '\0' '[' >deep.json
    fails_with 2 'deep.json|nested' info deep.json
}

@test "a script at the limits is taken" {
    local steps='{}'
    for _ in {1..16}; do steps="{\"repeat\": 1, \"steps\": [$steps]}"; done
    echo "{$T, \"image\": {\"width\": 16384, \"height\": 16384}, \"steps\": [$steps, {\"frames\": 999998}]}" >most.json
    truncate -s 16M most.json
    tr '\0' ' ' <most.json | info_holds '.frames == 1000000' -
}

@test "100,000 steps fit in the caps" {
    helper script_of_named_steps long.json 100000
    overfly poses long.json --frames 100000 | jq -e '.name == "shot 99999"'
}

@test "the light on a thin terrain fits in the caps" {
    head -c 800000 /dev/zero >thin.r16
    for size in 2,200000 200000,2; do
        overfly render thin.r16 --set "terrain.raw.size=[$size]" --size 16x16 -o thin.png
    done
}

@test "no warning is dropped; past 10,000 alike they are counted, and crowd out no other" {
    helper script_of_doubtful_points few.json 40
    warns 'steps[39].fly_to looks like map coordinates|steps[41]' poses few.json --frames 0
    helper script_of_doubtful_points many.json 50000
    overfly poses many.json --frames 0 2>stderr
    [ "$(grep -c 'looks like map coordinates' stderr)" -eq 10001 ]
    grep -F '40000 more of the same kind, of which the last is: steps[49999].fly_to' stderr
    grep -F 'steps[50001]' stderr
}

@test "an image's and a terrain's size" {
    refuses "{$T, \"image\": {\"width\": 16385}}" 'image.width|16384'
    refuses '{"terrain": {"generate": {"size": 33167}}}' 'terrain.generate.size|33166'
    printf 'P5 1 5 255\n12345' >thin.pgm
    fails_with 2 '2 x 2' info thin.pgm
    truncate -s $((2 * 33200 * 33200)) sparse.r16
    fails_with 2 '1.1 billion' info sparse.r16
}

@test "a small file that claims a huge size" {
    helper files_that_claim_a_side_of 30000
    helper files_that_claim_a_side_of 40000
    for kind in png jpg pgm pfm asc; do
        fails_with 2 "30000.$kind" info 30000.$kind
        grep -E 'truncated|short' stderr
        fails_with 2 "40000.$kind|1.1 billion" info 40000.$kind
    done
    printf 1234 >short.r16
    fails_with 2 'short.r16|raw.size' info short.r16 --set 'terrain.raw.size=[30000, 30000]'
}

@test "a FIFO, a device or a folder in place of any file" {
    mkfifo pipe.png && mkdir folder.png
    for file in pipe.png folder.png /dev/zero; do
        for key in 'terrain={"heightmap": "@"}' appearance.texture=@ 'appearance.tracks=["@"]' 'steps=[{"poses": "@"}]'; do
            cause='not a file'
            # Heights and imagery may be a folder of tiles.
            if [[ -d $file && $key =~ heightmap|texture ]]; then cause='no grid or picture'; fi
            echo "{$T}" | fails_with 2 "$file|$cause" info - --set "${key/@/$file}"
        done
    done
}
