#!/usr/bin/env bats
# follow, poses, video and preview.
load common

# 6 km of hills, and a hike across them with all that receivers do: jitter, a pause, repeats, a spike, switchbacks,
# two segments, no elevations, and a start off the terrain.
hike() {
    geo_py 'geo("h.tif", 900 * hills(200, 200) * np.linspace(0.2, 1, 200))
random, t = np.random.RandomState(1), np.linspace(0, 1, 1500)
way = np.stack([499700 + 5500 * t, 4996000 + 1500 * t + 150 * np.abs(t * 30 % 2 - 1) * (t > 0.5)], axis=1)
way = np.insert(way, 600, [way[600]] * 500, axis=0) + random.normal(0, 4, (2000, 2))
way[300] += 900; way[1300:1310] = way[1300]
points = [lon_lat(*point) for point in way]; gpx("hike.gpx", points[:1500], points[1520:]); geojson("hike.geojson", points)'
}

# probe FILE ENTRIES
probe() {
    ffprobe -v error -count_frames -show_entries "stream=$2" -of csv=p=0 "file:$1"
}

@test "follow glides behind a messy track, above the ground" {
    hike
    for file in hike.gpx hike.geojson; do
        warns 'off the terrain' poses h.tif --follow $file --seconds 20 --set 'steps[0].ease=linear' \
            --set 'steps[0].behind=800' --set 'steps[0].above=400'
        run -1 grep underground stderr
        py 'poses = [json.loads(line) for line in open("stdout")]
position, yaw = (np.array([pose[key] for pose in poses]) for key in ("position", "yaw"))
speed = np.linalg.norm(np.diff(position[:, ::2], axis=0), axis=1)
assert len(poses) == 601 and speed.min() > 0.4 * speed.mean() and speed.max() < 1.6 * speed.mean()
assert np.abs(np.diff(position, 2, axis=0)).max() < 0.5 and np.abs(np.diff(yaw)).max() < 0.3 and (np.abs(yaw - 73) < 15).all()
assert abs(np.hypot(*(position[-1, ::2] - [5185, 3635])) - 800) < 30'
    done
}

@test "the drawn track grows" {
    hike
    overfly render h.tif --follow hike.gpx --size 320x360 --frames 0,300
    py 'red = [(view[..., 0] > view[..., 2] + 90).sum() for view in map(load, sorted(Path("frames").iterdir()))]
assert 5 < red[0] < 60 and red[1] > 3 * red[0], red'
}

@test "a track that cannot be followed says why" {
    hike
    geo_py 'gpx("away.gpx", [(1, 1), (2, 2)]); gpx("still.gpx", [lon_lat(501000, 4999000)] * 9)'
    fails_with 2 'no part of away.gpx' info h.tif --follow away.gpx
    fails_with 2 'goes nowhere' info h.tif --follow still.gpx
    small_scene
    fails_with 2 'needs "seconds"' info scene.json --set 'steps=[{"follow": "hike.gpx"}]'
    fails_with 2 'no CRS' info scene.json --set 'steps=[{"follow": "hike.gpx", "seconds": 1}]'
}

@test "poses fed to a poses step give the same pixels" {
    small_scene
    overfly poses scene.json --set camera.smoothing=0.1 --set 'steps[1].fov_y=70' >list.jsonl
    overfly render scene.json --set camera.smoothing=0.1 --set 'steps[1].fov_y=70' -o - >first
    overfly render scene.json --set 'steps=[{"poses": "list.jsonl"}]' --frames 1-5 -o - | cmp - first
    info_holds '.frames == 6 and .shots == [{"name": "turned", "frame": 3}]' scene.json --set 'steps=[{"poses": "list.jsonl"}]'
    echo '{"yaw": 1}' >>list.jsonl
    fails_with 2 'list.jsonl: line 6|position' info scene.json --set 'steps=[{"poses": "list.jsonl"}]'
}

@test "a list of poses drops nothing without a word" {
    small_scene
    set -- poses scene.json --frames 1 --set 'steps=[{"poses": "list.jsonl"}]'
    overfly poses scene.json --set camera.roll=20 >list.jsonl
    run -0 --separate-stderr overfly "$@"
    [ -z "$stderr" ]
    echo '{"position": [1, 9000, 1], "look": [1, 0, 0], "roll": 30}' >list.jsonl
    overfly "$@" | jq -e '.yaw == 90 and .roll == 30'
    echo '{"position": [137000, 6000, 5207000], "yaw": 0, "look": [1, 0, 0], "fov": 70}' >list.jsonl
    warns '"fov" is not read|"look" disagrees|map coordinates' "$@"
    echo 'x,y,z' >list.jsonl
    fails_with 2 'each line must be one object' "$@"
}

@test "an orbit that starts with a jerk gets a warning, unless a step eases into it" {
    small_scene
    local orbit='{"orbit": 90, "around": [0, 0, 0], "frames": 9}'
    warns 'steps[0] starts by turning' poses scene.json --set "steps=[$orbit]"
    run -0 --separate-stderr overfly poses scene.json --set "steps=[{\"look_at\": [0, 0, 0], \"frames\": 9}, $orbit]"
    [ -z "$stderr" ]
}

@test "a camera underground gets one warning, unless clearance lifts it" {
    small_scene
    warns 'underground at frame 2' render scene.json --set 'steps=[{"strafe": 1}, {"fly_to": [9000, -5, 9000]}, {"frames": 3}]'
    [ "$(grep -c underground stderr)" -eq 1 ]
    run -0 overfly poses scene.json --set 'steps=[{"fly_to": [9000, -5, 9000]}]' --set camera.clearance=1
    [[ $output != *underground* ]]
}

@test "every kind of video has the right frames, rate, size and colours" {
    small_scene
    local options=(--set appearance.style=natural --set image.fps=25 --size 128x80)
    overfly render scene.json "${options[@]}"
    for extension in mp4 MOV mkv webm gif; do
        overfly render scene.json "${options[@]}" --output="-a: \$(b) %d.$extension"
        [ "$(probe "-a: \$(b) %d.$extension" width,height,r_frame_rate,nb_read_frames)" = 128,80,25/1,5 ]
        [ $extension = gif ] || [ "$(probe "-a: \$(b) %d.$extension" pix_fmt,color_space,color_transfer,color_primaries)" = yuv420p,bt709,bt709,bt709 ]
        ffmpeg -v error -y -i "file:-a: \$(b) %d.$extension" -frames:v 1 -sws_flags accurate_rnd+full_chroma_int -pix_fmt rgb24 first.png
        py 'off = load("first.png") - load("frames/frame_000000.png")
assert np.abs(off[:12].mean(axis=(0, 1))).max() < 1.5 and np.abs(off).mean() < 4'
    done
    overfly render scene.json "${options[@]}" --from frames -o again.mp4
    cmp again.mp4 ./-a*.mp4
    fails_with 2 'frame_000000.png is stale' render scene.json --from frames -o again.mp4
}

@test "an odd size, a missing or failing ffmpeg and an interruption all leave the older video" {
    small_scene
    mkdir out tools && echo older >out/film.mp4
    fails_with 2 'odd|--size 66x40' render scene.json --size 65x40 -o out/film.mp4
    run -3 env PATH="$PWD/tools" "$OVERFLY" render scene.json -o out/film.mp4
    [[ $output == *ffmpeg*'make deps'* ]]
    printf '#!/bin/sh\necho out of tape >&2; exit 1\n' >tools/ffmpeg && chmod +x tools/ffmpeg
    PATH="$PWD/tools:$PATH" fails_with 3 'out of tape' render scene.json -o out/film.mp4
    "$OVERFLY" render scene.json --set 'steps[0].frames=900000' -o out/film.mp4 --json >progress 3>&- &
    until [ -s progress ]; do kill -0 $! && sleep 0.05; done
    kill -TERM $!
    wait $! || [ $? -eq 143 ]
    [ "$(names_in out)" = film.mp4 ]
    [ "$(cat out/film.mp4)" = older ]
}

@test "the short cuts make films, and init takes the same options" {
    hike
    py 'save("ortho.png", hills(50, 50) * 255, np.uint8)'
    overfly render h.tif --texture ortho.png --follow hike.gpx --seconds 1 --size 64x36 -o hike.mp4
    [ "$(probe hike.mp4 nb_read_frames)" -eq 31 ]
    overfly init h.tif --texture ortho.png --follow hike.gpx --seconds 1 |
        jq -e '.appearance.texture == "ortho.png" and .steps[0].follow == "hike.gpx" and .steps[0].seconds == 1'
    overfly render h.tif --size 32x18 -o orbit.mp4
    [ "$(probe orbit.mp4 nb_read_frames)" -eq 361 ]
}

@test "preview shows the frames, the route and the height" {
    small_scene
    overfly preview scene.json -o sheet.png
    py 'page = load("sheet.png"); route = (page == [255, 210, 60]).all(axis=2)
assert route[:572, 1000:].sum() > 50 and route[584:, 1000:].sum() > 300 and len(np.unique(page[:, :990])) > 100'
}
