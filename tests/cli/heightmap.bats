#!/usr/bin/env bats
load common

@test "8 bits, 16 bits and JPEG span the height range" {
    py 'save("8.png", [[0, 51], [102, 255]], np.uint8); save("16.png", [[0, 1], [2, 65535]])
save("grey.jpg", np.full((8, 16), 51), np.uint8, quality=100)
for name in "8.png", "16.png", "grey.jpg":
    script(name + ".json", terrain={"heightmap": name, "height_range": [-100, 900], "cell_size": [2, 3]})'
    info_holds '.terrain | .min_height == -100 and .max_height == 900 and .cell_size == [2, 3]' 8.png.json
    info_holds '.terrain | .min_height == -200 and .max_height == 1800' 16.png.json --set terrain.exaggeration=2
    info_holds '.terrain | .min_height == 100 and .max_height == 100 and .columns == 16 and .rows == 8' grey.jpg.json
}

@test "by default, cells are 1 and the top is a quarter of the length; paths are relative to the script" {
    mkdir 'a é'
    py 'save("a é/h.png", np.eye(8, 5) * 65535); script("a é/s.json", terrain={"heightmap": "h.png"})'
    info_holds '.terrain | .cell_size == [1, 1] and .min_height == 0 and .max_height == 2' 'a é/s.json'
}

@test "nodata is a void, outside the height range, and a hole when left open" {
    py 'heights = np.full((9, 9), 30000); heights[4, 4] = 0; save("h.png", heights)
script("s.json", terrain={"heightmap": "h.png", "nodata": 0, "voids": "open", "height_range": [-30000, 35535]},
       appearance={"style": "plain"}, image={"width": 80, "height": 80},
       camera={"position": [4, 4, 4], "pitch": -90, "fov_y": 90})'
    info_holds '.terrain | .voids == 1 and .min_height == 0' s.json
    overfly render s.json -o view.png
    py 'assert (load("view.png")[..., 0] == 0).sum() == 300  # six triangles of 50 pixels'
}

@test "damaged files are exit 2, by name" {
    py 'save("h.png", hills(64, 64) * 65535); save("h.jpg", hills(64, 64) * 255, np.uint8); save("dot.png", [[1]])'
    echo '{"terrain": {}}' >s.json
    head -c 3000 h.png >short.png
    head -c 700 h.jpg >short.jpg
    py 'flip_byte("h.png", 2000)'
    touch empty.png
    for case in 'short.png|truncated' 'short.jpg|truncated' 'h.png|checksum' 'dot.png|2 x 2' 'none.png|No such file' \
        'empty.png|empty'; do
        fails_with 2 "$case" info s.json --set "terrain.heightmap=${case%|*}"
    done
}

@test "the seed picks the generated landscape" {
    small_scene
    overfly render scene.json -o 1.png
    overfly render scene.json -o again.png --set terrain.generate.seed=1 --threads 3
    overfly render scene.json -o 2.png --set terrain.generate.seed=2
    py 'assert (load("1.png") == load("again.png")).all() and (load("1.png") != load("2.png")).mean() > 0.3'
    info_holds '.terrain | .columns == 65 and .cell_size == [480, 480] and .max_height == 3000' scene.json
}

@test "a 16-bit ramp keeps all its steps in PNG, PGM and RAW" {
    py 'ramp = np.arange(1000, 1256).reshape(16, 16); save("h.PNG", ramp); ramp.astype("<u2").tofile("h.R16")
Path("h.pgm").write_bytes(b"P5\n# a comment\n16 16\n65535\n" + ramp.astype(">u2").tobytes())
Path("text.pgm").write_text("P2 16 16 65535 " + " ".join(map(str, ramp.flat))); (ramp / 65535).astype("<f4").tofile("h.r32")
script("s.json", terrain={"height_range": [0, 65535]},
       steps=[{"fly_to": {"x": i % 16, "z": 15 - i // 16, "above_ground": 0}} for i in range(256)])'
    for file in h.PNG h.R16 h.pgm text.pgm h.r32; do
        overfly poses s.json --set terrain.heightmap=$file | jq -es '[.[1:][].position[1] | round] == [range(1000; 1256)]'
    done
}

@test "RAW: size, byte order and row order" {
    py 'heights = (hills(40, 20) * 65535).astype("<u2"); heights[0, 0] = 65535
heights.tofile("h.raw"); heights.byteswap().tofile("big.raw")'
    local size='terrain.raw.size=[40, 20]'
    fails_with 2 'h.raw|terrain.raw.size' info h.raw
    fails_with 2 'h.raw|1600 bytes' info h.raw --set 'terrain.raw.size=[40, 21]'
    info_holds '.warnings == []' h.raw --set "$size"
    py '(hills(300, 170) * 65535).astype("<u2").tofile("wide.r16")'
    fails_with 2 "terrain.raw.size=[300,170]" info wide.r16
    warns "scrambled|terrain.raw.size=[300,170]" info wide.r16 --set 'terrain.raw.size=[170,300]'
    warns 'byte_order "big"' info big.raw --set "$size"
    ground_holds '.[1] == 5' big.raw '"x": 0, "z": 19' --set "$size" --set terrain.raw.byte_order=big
    ground_holds '.[1] == 5' h.raw '"x": 0, "z": 0' --set "$size" --set terrain.raw.south_first=true
}

@test "floats outside 0..1 are real heights" {
    py 'np.array([[-5, 2], [np.nan, 812.5]], "<f4").tofile("h.r32")'
    info_holds '.terrain | .min_height == -5 and .max_height == 812.5 and .voids == 1' h.r32
    fails_with 2 'real heights' info h.r32 --set 'terrain.height_range=[0, 1]'
}

@test "colours that encode heights, and colours that do not" {
    py 'save("h.png", [[[1, 134, 160], [1, 173, 177]]] * 2, np.uint8); save("t.png", [[[128, 0, 0], [131, 232, 64]]] * 2, np.uint8)
save("grey.png", [[[9, 9, 9], [7, 7, 7]]] * 2, np.uint8); save("mono.png", np.eye(2))'
    info_holds '.terrain | .min_height == 0 and .max_height == 1000.1' h.png --set terrain.encoding=terrain-rgb
    info_holds '.terrain | .min_height == 0 and .max_height == 1000.25' t.png --set terrain.encoding=terrarium
    warns terrain.encoding info h.png
    info_holds '.warnings == []' grey.png
    fails_with 2 'terrain.encoding|mono.png' info mono.png --set terrain.encoding=terrarium
}

@test "by default, enclosed voids are filled and those at the edge stay open" {
    py 'x, y = np.meshgrid(np.arange(90), np.arange(70)); heights = 900 + 3 * x - (x - 40) ** 2 / 9 - (y - 30) ** 2 / 7.0
heights[20:41, 30:52] = heights[60:, :9] = np.nan; heights[0, 0] = 2000; heights.astype("<f4").tofile("h.r32")'
    local size='terrain.raw.size=[90, 70]'
    ground_holds '.[1] | near(1020; 4)' h.r32 '"x": 40, "z": 39' --set "$size" # a flat patch would be 17 low
    fails_with 2 'over a void' info h.r32 --set "$size" --set 'camera.position={"x": 2, "z": 2, "above_ground": 1}'
    ground_holds '.[1] | near(650; 60)' h.r32 '"x": 2, "z": 2' --set "$size" --set terrain.voids=fill
    warns 'filled' render h.r32 --set "$size" --size 32x18 --passes depth -o a.png
}
