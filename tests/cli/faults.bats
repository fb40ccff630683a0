#!/usr/bin/env bats
# Every allocation, thread start and write of a small run fails in turn. The runs are one folder down.
load common

every_fault() {
    "$PYTHON" "$ROOT/tests/faults/every_fault.py" "$1" "$BUILD/tests/overfly-faulty" "${@:2}"
}

tiny_scene() {
    "$PYTHON" -m render_checks scene_with_a_void
}

@test "faults while rendering every pass of the plain style" {
    tiny_scene
    every_fault 'allocation thread write' render ../scene.json --passes color,depth,normal,class --threads 3 \
        --set image.lod=1 --resume -o a/b
}

@test "faults in the natural style, with a texture and a label" {
    tiny_scene
    every_fault 'allocation thread write' render ../scene.json --threads 2 -o view.png --passes color,class --set \
        'appearance={"water": 3, "texture": "hills.png", "labels": [{"text": "A", "at": {"x": 20, "z": 20}}]}'
}

@test "faults in a film's words, insets, changes and shutter, and in its glTF" {
    tiny_scene
    set -- ../scene.json --set 'steps=[{"yaw": 1, "appearance": {"haze": 2}}]' --set image.shutter=1
    every_fault allocation render "$@" --threads 1 --frames 1 -o view.png --title $'A\nB' \
        --set 'appearance={"detail": 0, "edge": "block", "insets": ["map"]}'
    every_fault 'allocation write' poses "$@" --format gltf -o camera.gltf
}

@test "faults in a distorted lens, with layers, a map's insets, flow and a JPEG" {
    tiny_scene
    every_fault 'allocation write' render ../scene.json --threads 1 --frames 0 -o view.jpg --passes color,flow \
        --set 'camera.intrinsics={"fx": 20, "fy": 20, "cx": 9, "cy": 9, "distortion": [-0.1, 0, 0, 0, 0]}' \
        --set 'appearance={"detail": 0, "background": "transparent", "insets": ["compass"], "layers": ["hills.png",
            {"file": "hills.png", "materials": ["hills.png"]}]}'
}

@test "faults in generating terrain and planning a route" {
    echo '{"position": [1, 2, 3], "yaw": 4, "pitch": 5}' >list.jsonl
    echo '{"terrain": {"generate": {"size": 17}}, "camera": {"clearance": 9, "smoothing": 1}, "steps":
        [{"path": [[9, 9, 9]], "frames": 2}, {"repeat": 2, "steps": [{"name": "a"}]}, {"poses": "list.jsonl"}]}' >scene.json
    every_fault 'allocation write' poses ../scene.json --format colmap -o model
}

@test "faults in info and init" {
    tiny_scene
    every_fault allocation info ../scene.json --json
    every_fault allocation init ../hills.png
}

@test "faults in compare and test" {
    tiny_scene
    overfly render scene.json
    overfly test scene.json --update
    every_fault 'allocation write' compare ../frames/frame_000000.png ../frames/frame_000001.png --diff diff.png
    every_fault 'allocation write' test ../scene.json --update
}

@test "faults in an NPY, and in comparing folders" {
    tiny_scene
    every_fault 'allocation write' render ../scene.json --passes depth --depth-format npy --threads 1
    overfly render scene.json -o a/deep
    overfly render scene.json -o b/deep --frames 0
    every_fault allocation compare ../a ../b --threads 1
}

@test "faults in explaining a failed golden, and in comparing heights" {
    tiny_scene
    overfly test scene.json --passes color,depth --update
    every_fault 'allocation write' test ../scene.json --golden ../golden --passes color,depth --threads 1 \
        --set terrain.exaggeration=1.5
    every_fault 'allocation write' compare ../hills.png ../hills.png --heights --diff map.png --report report --threads 1
}

@test "faults in the library's own calls" {
    "$PYTHON" "$ROOT/tests/faults/every_fault.py" 'allocation thread' "$BUILD/tests/library-faulty"
}
