#!/usr/bin/env bats
load common

ALL=(--passes 'color,depth,normal')

# The frames that a --resume rendered, on one line.
resumed() {
    overfly render scene.json --resume --json "$@" | jq -rs '[.[].frame // empty] | join(" ")'
}

@test "shards that share a folder give exactly the files of one run" {
    small_scene
    local options=(--set 'steps[0].frames=30' --frames 3-29 --every 2 "${ALL[@]}")
    overfly render scene.json -o whole "${options[@]}"
    seq 0 2 | xargs -P 3 -I{} "$OVERFLY" render scene.json -o parts --shard {}/3 "${options[@]}"
    diff -r whole parts
    overfly render scene.json -o none --shard 7/9
    fails_with 2 '--shard' render scene.json --shard 3/3
}

@test "--resume redoes what is missing, truncated or stale, and nothing else; --verify lists it" {
    small_scene
    overfly render scene.json "${ALL[@]}"
    cp -r frames clean
    overfly render scene.json --verify "${ALL[@]}"
    [ -z "$(resumed "${ALL[@]}")" ]
    rm frames/normal_000000.png
    truncate -s -1 frames/depth_000001.pfm frames/frame_000004.png
    cp frames/depth_000002.pfm frames/depth_000003.pfm
    run -1 overfly render scene.json --verify --quiet "${ALL[@]}"
    [ "$output" = $'frame 0: missing frames/normal_000000.png\nframe 1: damaged frames/depth_000001.pfm\nframe 3: stale frames/depth_000003.pfm\nframe 4: damaged frames/frame_000004.png' ]
    [ "$(resumed "${ALL[@]}")" = '0 1 3 4' ]
    diff -r clean frames
}

@test "a depth map with a block of zeros is damaged, and replacing another scene's frames gets a warning" {
    small_scene
    overfly render scene.json --passes depth
    dd if=/dev/zero of=frames/depth_000002.pfm bs=512 seek=3 count=1 conv=notrunc
    run -1 overfly render scene.json --passes depth --verify --quiet
    [ "$output" = 'frame 2: damaged frames/depth_000002.pfm' ]
    warns 'replacing 4 frames' render scene.json --passes depth --resume --set camera.fov_y=70
}

@test "another script or terrain makes frames stale, also with no colour" {
    py 'save("h.png", hills(20, 20) * 60000); script("scene.json", terrain={"heightmap": "h.png"}, image={"width": 32, "height": 18}, steps=[{}])'
    overfly render scene.json --passes depth
    [ -z "$(resumed --passes depth)" ]
    py 'save("h.png", hills(20, 20) * 60001)'
    [ "$(resumed --passes depth)" = '0 1' ]
    [ "$(resumed --passes depth --set camera.fov_y=50)" = '0 1' ]
    py 'assert float(Path("frames/depth_000000.pfm").read_bytes().split(b"\n")[2]) == -1'
}

@test "twenty kills, each followed by --resume, end in the bytes of one clean run" {
    small_scene
    local options=(--set 'steps[0].frames=1500' --size 160x100 --quiet "${ALL[@]}")
    overfly render scene.json -o clean "${options[@]}"
    mkdir frames && echo mine | tee frames/notes.txt >clean/notes.txt
    for kill in {1..20}; do
        "$OVERFLY" render scene.json --resume --json "${options[@]}" 3>&- | {
            head -n $((1 + kill * 7 % 20)) >/dev/null
            pkill -KILL -f "^$OVERFLY render scene.json --resume"
        }
    done
    run -1 overfly render scene.json --verify "${options[@]}"
    touch frames/.frame_000000.png.overfly-part
    overfly render scene.json --resume "${options[@]}"
    diff -r clean frames
}

@test "SIGINT and SIGTERM stop the run, and leave only whole files" {
    small_scene
    py 'import os, signal, subprocess
for number in signal.SIGINT, signal.SIGTERM:
    run = subprocess.Popen([os.environ["OVERFLY"], "render", "scene.json", "--set", "steps[0].frames=900000", "--json"],
                           stdout=subprocess.PIPE, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    run.stdout.readline(); run.send_signal(number); run.communicate(timeout=60)
    assert run.returncode == -number
    assert all(path.name.startswith("frame_") and load(path).shape == (40, 64, 3) for path in Path("frames").iterdir())'
}

@test "a closed pipe ends -o - quietly" {
    small_scene
    overfly render scene.json --set 'steps[0].frames=900000' -o - 2>stderr | head -c 10 >/dev/null
    [ "${PIPESTATUS[0]}" -eq 0 ]
    [ ! -s stderr ]
}

@test "--json gives a line for each frame, then a summary" {
    small_scene
    overfly render scene.json --json --passes color,depth | jq -es 'length == 6 and .[1].depth == "frames/depth_000001.pfm"
        and (.[5] | .summary and .rendered == 5 and .seconds >= .render_seconds and .render_seconds > 0)'
}

@test "pixels lifted by depth and matrices land on the same ground in another frame" {
    py 'x, y = np.meshgrid(np.arange(60), np.arange(50)); save("h.png", 300 * x + 500 * y)
script("scene.json", terrain={"heightmap": "h.png", "cell_size": 10, "height_range": [0, 655.35]}, image={"width": 321, "height": 200},
       camera={"position": [200, 900, -100], "look_at": [300, 200, 250]}, steps=[{"strafe": 250, "yaw": -15, "roll": 20, "fov_y": 60}])'
    overfly render scene.json --passes depth
    overfly poses scene.json >poses.jsonl
    py 'cameras = [json.loads(line)["opencv"] for line in open("poses.jsonl")]
(k0, e0), (k1, e1) = ([np.array(camera[key]) for key in ("intrinsics", "world_to_camera")] for camera in cameras)
depth = read_pfm("frames/depth_000000.pfm"); y, x = np.nonzero(np.isfinite(depth)); assert len(x) > 10000
rays = np.linalg.inv(e0)[:3, :3] @ np.linalg.inv(k0) @ [x, y, np.ones(len(x))]; eye = np.linalg.inv(e0)[:3, 3:]
plane = np.array([-0.3, 0.5, 1])  # up = 0.3 east + 0.5 (490 - north)
lifted, exact = eye + rays * depth[y, x], eye + rays * (245 - plane @ eye) / (plane @ rays)
a, b = (k1 @ (e1[:3, :3] @ points + e1[:3, 3:]) for points in (lifted, exact))
assert np.abs(a[:2] / a[2] - b[:2] / b[2]).max() < 0.05'
}

@test "nerfstudio and COLMAP get the same cameras" {
    small_scene
    local options=(--set 'steps[1]={"pitch": 170, "roll": 100, "yaw": 250, "fov_y": 70, "frames": 9}')
    overfly poses scene.json "${options[@]}" >poses.jsonl
    overfly poses scene.json "${options[@]}" --format nerfstudio >transforms.json
    overfly poses scene.json "${options[@]}" --format colmap -o sparse
    py 'nerf, rows = json.load(open("transforms.json")), lambda name: [l.split() for l in open(name) if l.strip() and l[0] != "#"]
cameras = {row[0]: row for row in rows("sparse/cameras.txt")}
for line, frame, image in zip(open("poses.jsonl"), nerf["frames"], rows("sparse/images.txt"), strict=True):
    k, e = (np.array(json.loads(line)["opencv"][key]) for key in ("intrinsics", "world_to_camera"))
    assert np.allclose(np.array(frame["transform_matrix"]) @ np.diag([1, -1, -1, 1]), np.linalg.inv(e))
    w, v = float(image[1]), np.array(image[2:5], float); cross = np.cross(np.eye(3), v)
    assert np.allclose(np.eye(3) + 2 * w * cross + 2 * cross @ cross, e[:3, :3]) and np.allclose(np.array(image[5:8], float), e[:3, 3])
    lens = [k[0, 0], k[1, 1], k[0, 2] + 0.5, k[1, 2] + 0.5]
    assert np.allclose(np.array(cameras[image[8]][4:], float), lens) and frame["file_path"] == image[9]
    assert np.allclose([frame["fl_x"], frame["fl_y"], nerf["cx"], nerf["cy"]], lens)'
}
