#!/usr/bin/env bats
# Each limit is refused by name, before anything large is allocated or any long work is done.
load common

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
    py 'Path("deep.json").write_text("[" * 1000000)'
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
    py 'script("long.json", terrain={"generate": {"size": 9}},
       steps=[{"walk": 1, "yaw": 0.1, "name": f"shot {i}"} for i in range(100000)])'
    overfly poses long.json --frames 100000 | jq -e '.name == "shot 99999"'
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
    py 'import struct, zlib
for side in 30000, 40000:
    header = b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 0, 0, 0, 0)
    chunks = (struct.pack(">I", len(c) - 4) + c + struct.pack(">I", zlib.crc32(c)) for c in (header, b"IDAT1234", b"IEND"))
    Path(f"{side}.png").write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(chunks))
    save("small.jpg", np.zeros((8, 8)), np.uint8)
    Path(f"{side}.jpg").write_bytes(Path("small.jpg").read_bytes().replace(b"\x08\0\x08\0\x08", struct.pack(">BHH", 8, side, side)))
    Path(f"{side}.pgm").write_text(f"P5 {side} {side} 255\n1234")
    Path(f"{side}.pfm").write_text(f"Pf {side} {side} -1\n1234")
    Path(f"{side}.asc").write_text(f"ncols {side}\nnrows {side}\nxllcorner 0\nyllcorner 0\ncellsize 1\n1 2 3\n")'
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
            echo "{$T}" | fails_with 2 "$file|not a file" info - --set "${key/@/$file}"
        done
    done
}
