#!/usr/bin/env bats
load common

files() {
    "$PYTHON" -m heightmap_files "$@"
}

@test "8 bits, 16 bits and JPEG span the height range" {
    files bit_depths
    info_holds '.terrain | .min_height == -100 and .max_height == 900 and .cell_size == [2, 3]' 8.png.json
    info_holds '.terrain | .min_height == -200 and .max_height == 1800' 16.png.json --set terrain.exaggeration=2
    info_holds '.terrain | .min_height == 100 and .max_height == 100 and .columns == 16 and .rows == 8' grey.jpg.json
}

@test "by default, cells are 1 and the top is a quarter of the length; paths are relative to the script" {
    mkdir 'a é'
    files script_in 'a é'
    info_holds '.terrain | .cell_size == [1, 1] and .min_height == 0 and .max_height == 2' 'a é/s.json'
}

@test "nodata is a void, outside the height range, and a hole when left open" {
    files one_void
    info_holds '.terrain | .voids == 1 and .min_height == 0' s.json
    overfly render s.json -o view.png
    files check_hole
}

@test "damaged files are exit 2, by name" {
    files damaged
    echo '{"terrain": {}}' >s.json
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
    files check_seeds
    info_holds '.terrain | .columns == 65 and .cell_size == [480, 480] and .max_height == 3000' scene.json
}

@test "a 16-bit ramp keeps all its steps in PNG, PGM and RAW" {
    files ramps
    for file in h.PNG h.R16 h.pgm text.pgm h.r32; do
        overfly poses s.json --set terrain.heightmap=$file | jq -es '[.[1:][].position[1] | round] == [range(1000; 1256)]'
    done
}

@test "RAW: size, byte order and row order" {
    files raw_layouts
    local size='terrain.raw.size=[40, 20]'
    fails_with 2 'h.raw|terrain.raw.size' info h.raw
    fails_with 2 'h.raw|1600 bytes' info h.raw --set 'terrain.raw.size=[40, 21]'
    info_holds '.warnings == []' h.raw --set "$size"
    fails_with 2 "terrain.raw.size=[300,170]" info wide.r16
    warns "scrambled|terrain.raw.size=[300,170]" info wide.r16 --set 'terrain.raw.size=[170,300]'
    warns 'byte_order "big"' info big.raw --set "$size"
    ground_holds '.[1] == 5' big.raw '"x": 0, "z": 19' --set "$size" --set terrain.raw.byte_order=big
    ground_holds '.[1] == 5' h.raw '"x": 0, "z": 0' --set "$size" --set terrain.raw.south_first=true
}

@test "floats outside 0..1 are real heights" {
    files floats
    info_holds '.terrain | .min_height == -5 and .max_height == 812.5 and .voids == 1' h.r32
    fails_with 2 'real heights' info h.r32 --set 'terrain.height_range=[0, 1]'
}

@test "colours that encode heights, and colours that do not" {
    files colours
    info_holds '.terrain | .min_height == 0 and .max_height == 1000.1' h.png --set terrain.encoding=terrain-rgb
    info_holds '.terrain | .min_height == 0 and .max_height == 1000.25' t.png --set terrain.encoding=terrarium
    warns terrain.encoding info h.png
    info_holds '.warnings == []' grey.png
    fails_with 2 'terrain.encoding|mono.png' info mono.png --set terrain.encoding=terrarium
}

@test "under auto, enclosed voids are filled and those at the edge stay open" {
    files dome_with_voids
    local size='terrain.raw.size=[90, 70]'
    ground_holds '.[1] | near(1020; 4)' h.r32 '"x": 40, "z": 39' --set "$size" # a flat patch would be 17 low
    fails_with 2 'over a void' info h.r32 --set "$size" --set terrain.voids=auto \
        --set 'camera.position={"x": 2, "z": 2, "above_ground": 1}'
    ground_holds '.[1] | near(650; 60)' h.r32 '"x": 2, "z": 2' --set "$size" --set terrain.voids=fill
    warns 'filled' render h.r32 --set "$size" --size 32x18 --passes depth -o a.png
}

@test "floats just outside 0..1 get a warning, and take a height range" {
    files floats
    warns '-0.002 to 1.004|terrain.height_range' info over.r32
    info_holds '.warnings == [] and (.terrain.max_height | near(1004; 0.001))' over.r32 --set 'terrain.height_range=[0, 1000]' \
        --set terrain.cell_size=1000
}

@test "what the values mean does not depend on the crop" {
    files floats
    info_holds '.terrain.max_height == 0.5' shore.r32 --set 'terrain.crop=[0, 0, 2, 2]' --set terrain.cell_size=30
}

@test "terrain.band takes one channel of an image" {
    files colours
    info_holds '.terrain | .min_height == 134 and .max_height == 173' h.png --set terrain.band=2 --set terrain.height_scale=1
    fails_with 2 'terrain.band|1 to 3' info h.png --set terrain.band=4
}

# bats test_tags=not-on-windows
@test "OpenEXR in lines or tiles, of floats or halves, by channel" {
    files exr_images
    ffmpeg -v error -f rawvideo -pix_fmt grayf32le -s 40x20 -i ramp.f32 -compression zip16 zip.exr
    for file in zip.exr rgba.exr tiled.exr; do
        ground_holds '.[1] == 757' $file '"x": 37, "z": 1'
    done
    info_holds '.terrain.voids == 1' rgba.exr
    fails_with 2 'flow, height|terrain.band' info layers.exr
    ground_holds '.[1] == 757' layers.exr '"x": 37, "z": 1' --set terrain.band=height
    truncate -s 900 tiled.exr
    fails_with 2 'tiled.exr|truncated' info tiled.exr
    run -1 grep -v '^overfly: ' stderr
}
