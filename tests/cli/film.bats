#!/usr/bin/env bats
# follow, poses, video and preview.
load common

film() {
    "$PYTHON" -m film_checks "$@"
}

# probe FILE ENTRIES
probe() {
    ffprobe -v error -count_frames -show_entries "stream=$2" -of csv=p=0 "file:$1"
}

@test "follow glides behind a messy track, above the ground" {
    film write_hike
    for file in hike.gpx hike.geojson; do
        warns 'off the terrain' poses h.tif --follow $file --seconds 20 --set 'steps[0].ease=linear' \
            --set 'steps[0].behind=800' --set 'steps[0].above=400'
        run -1 grep underground stderr
        film glides stdout
    done
}

@test "the drawn track grows" {
    film write_hike
    overfly render h.tif --follow hike.gpx --size 320x360 --frames 0,300
    film track_grows frames
}

@test "a track that cannot be followed says why" {
    film write_hike
    film write_useless_tracks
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

# ffmpeg_without PATTERN: puts first on the PATH an ffmpeg that lacks the encoders that match. It has libopenh264, which
# Debian's has not, played by libx264. It notes its arguments in tools/calls.
ffmpeg_without() {
    mkdir -p tools
    ln -sf "$ROOT/tests/cli/lesser_ffmpeg.bash" tools/ffmpeg
    export REAL_FFMPEG=${REAL_FFMPEG:-$(command -v ffmpeg)} LACKS=$1
    PATH=$PWD/tools:$PATH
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
        film same_colors first.png frames/frame_000000.png
    done
    overfly render scene.json "${options[@]}" --from frames -o again.mp4
    cmp again.mp4 ./-a*.mp4
    fails_with 2 'frame_000000.png is stale' render scene.json --from frames -o again.mp4
}

# bats test_tags=not-sanitized
@test "each quality is truer to the frames than the one below, from any encoder, drawn or from files" {
    small_scene
    set -- render scene.json --set appearance.style=natural --size 128x80
    overfly "$@"
    for kind in mp4=nothing webm=nothing webm=libvpx-vp9 'webm=libvpx-vp9|libsvtav1'; do
        local extension=${kind%=*}
        ffmpeg_without "${kind#*=}"
        for quality in draft good master; do
            overfly "$@" --from frames --quality $quality -o "$quality.$extension"
        done
        film ever_truer frames {draft,good,master}".$extension"
    done
    overfly "$@" --quality master --threads 3 -o drawn.mp4
    cmp drawn.mp4 master.mp4
    overfly "$@" --threads 1 -o default.mp4
    cmp default.mp4 good.mp4
}

@test "a GIF of any quality has the frames' colours, at any size" {
    small_scene
    set -- render scene.json --set appearance.style=natural --size 129x81
    overfly "$@" --frames 0
    for quality in draft good master; do
        overfly "$@" --quality $quality -o $quality.gif
        ffmpeg -v error -y -i $quality.gif -frames:v 1 -pix_fmt rgb24 first.png
        film same_colors first.png frames/frame_000000.png
        overfly "$@" --size 1x1 --quality $quality -o dot.gif
    done
    [ "$(cksum draft.gif good.gif master.gif | cut -d ' ' -f 1 | sort -u | wc -l)" -eq 3 ]
}

@test "ffmpeg is sent BT.709 in limited range, with chroma sited as it is tagged" {
    small_scene
    set -- render scene.json --set appearance.style=natural --set 'appearance.palette=[[0, "#f00"], [900, "#00f"]]'
    overfly "$@"
    ffmpeg_without nothing
    KEEP_INPUT=sent.yuv overfly "$@" --threads 3 -o film.mp4
    film is_bt709_of sent.yuv frames
    [ "$(probe film.mp4 color_range,chroma_location)" = tv,center ]
}

@test "--quality needs one of its names, and a video" {
    small_scene
    fails_with 2 'use draft, good or master' render scene.json --quality best -o film.mp4
    fails_with 2 'is for a video' render scene.json --quality good -o frames
}

@test "frames are tagged as BT.709 too, which is where ffmpeg 7.1 and later look" {
    small_scene
    ffmpeg_without nothing
    for extension in mp4 webm; do
        overfly render scene.json -o film.$extension
        tail -n 1 tools/calls | grep 'setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=bt709 '
    done
}

# bats test_tags=not-sanitized
@test "television's rates are exact fractions in a video, and not in poses" {
    small_scene
    for pair in 29.97=30000/1001 23.976=24000/1001 23.98=24000/1001 59.94=60000/1001 119.88=120000/1001 \
        29.9=299/10 30=30/1 12.5=25/2; do
        overfly render scene.json --set "image.fps=${pair%=*}" -o film.mp4
        [ "$(probe film.mp4 avg_frame_rate,nb_read_frames)" = "${pair#*=},5" ]
    done
    overfly poses scene.json --set image.fps=29.97 --frames 3 | jq -e '.time == 3 / 29.97'
}

@test "a GIF lasts as long as the flight at any rate, from its first frame to its last" {
    small_scene
    set -- scene.json --size 33x21 --set 'steps[1].frames=58'
    overfly render "$@" --frames 0,60
    for fps in 30 50 51 59.94 100 240; do
        overfly render "$@" --set image.fps=$fps -o film.gif
        film gif_lasts film.gif 61 $fps
        film gif_runs_between film.gif frames/frame_000000.png frames/frame_000060.png
    done
    overfly render "$@" --set image.fps=240 -o all
    overfly render "$@" --set image.fps=240 --from all -o from.gif
    cmp from.gif film.gif
    overfly render "$@" --set image.fps=10000 -o blink.gif
    [ "$(probe blink.gif nb_read_frames)" -eq 1 ]
}

@test "an ffmpeg that lacks the usual encoder uses another, and says so" {
    small_scene
    ffmpeg_without 'libx264|libvpx-vp9'
    warns "Unknown encoder 'libx264'|libopenh264 encodes" render scene.json -o film.mp4
    [ "$(probe film.mp4 codec_name,color_primaries,nb_read_frames)" = h264,bt709,5 ]
    ffmpeg_without 'libvpx-vp9|libsvtav1'
    warns 'cannot use libvpx-vp9|libaom-av1 encodes' render scene.json -o film.webm
    [ "$(probe film.webm codec_name,color_primaries,nb_read_frames)" = av1,bt709,5 ]
}

@test "an ffmpeg with no encoder for the video gets a remedy before any frame is drawn" {
    small_scene
    mkdir out && echo older >out/film.mkv
    ffmpeg_without 'lib.*'
    fails_with 3 'libx264 or libopenh264|make deps|another kind of video' render scene.json -o out/film.mkv --json
    [ ! -s stdout ]
    fails_with 3 'libvpx-vp9 or|make deps' render scene.json -o out/film.webm --json
    [ ! -s stdout ]
    [ "$(names_in out)" = film.mkv ]
    [ "$(cat out/film.mkv)" = older ]
    overfly render scene.json -o film.gif
}

@test "an ffmpeg that fails only on the film itself is exit 3, with its last words" {
    small_scene
    mkdir out && echo older >out/film.mp4
    ffmpeg_without 'file:.*'
    fails_with 3 'could not write|film.mp4|Unknown' render scene.json -o out/film.mp4
    [ "$(names_in out)" = film.mp4 ]
    [ "$(cat out/film.mp4)" = older ]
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
    film write_hike
    film write_picture ortho.png 50 50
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
    film preview_has_panels sheet.png
}
