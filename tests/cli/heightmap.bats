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
    mkfifo pipe.png && mkdir folder.png && touch empty.png
    for case in 'short.png|truncated' 'short.jpg|truncated' 'h.png|checksum' 'dot.png|2 x 2' 'none.png|No such file' \
        'pipe.png|pipe' 'folder.png|folder' 'empty.png|empty'; do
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
