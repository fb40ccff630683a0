#!/usr/bin/env bats
# A signal ends any command, whatever it is doing, and nothing is left behind.
load common

stopped() {
    "$PYTHON" -m stopping "$@"
}

@test "a stopped render leaves only whole frames" {
    small_scene
    stopped amid_frames render scene.json --set 'steps[0].frames=900000'
}

@test "test stops while it loads a scene" {
    touch children
    stopped while_it_reads endless.json test endless.json
}

@test "a Direct3D run stops while it loads, and ends a helper that ignores it, and the helper's own children" {
    cat >helper <<'SH'
#!/bin/sh
trap '' TERM
setsid sleep 100 &
echo $$ $! >children
printf 'Ofly\001'
head -c 251 /dev/zero
wait
SH
    chmod +x helper
    WSL_DISTRO_NAME=test OVERFLY_D3D11_HELPER=helper stopped while_it_reads endless.json test endless.json --backend d3d11
}

@test "a run that is stuck with a file half written removes its part, and leaves the older file" {
    small_scene
    mkdir model && mkfifo model/images.txt && echo older >model/cameras.txt
    stopped once_it_opens .cameras.txt.overfly-part poses scene.json --format colmap -o model
    [ "$(names_in model)" = 'cameras.txt images.txt' ]
    [ "$(cat model/cameras.txt)" = older ]
}

@test "a run that is waiting for another's part leaves that alone" {
    small_scene
    stopped while_another_holds .view.png.overfly-part render scene.json -o view.png
    [ "$(names_in .)" = '.view.png.overfly-part scene.json' ]
}
