#!/usr/bin/env bats
# Terrain in several files, as the command takes it. python/tests has the joining itself.
load common

@test "SCENE may be an archive, a folder or several files, which are all inputs" {
    "$PYTHON" -m mosaic_files
    overfly info tiles.zip lidar.tif >info.txt
    grep -F '65 x 65 samples, cells of 30 x 30' info.txt
    grep -E '^Insets +[0-9]+ x [0-9]+ samples, cells of 7.5 x 7.5' info.txt
    fails_with 2 'ortho/west.png|input' render tiles/*.tif --texture ortho -o ortho/west.png

    local film=(render tiles lidar.tif --size 16x10 --set appearance.style=plain --set 'steps=[]' -o frames)
    film+=(--set 'camera.position=[900, 2000, -900]')
    overfly "${film[@]}"
    overfly "${film[@]}" --verify
    mv newer_lidar.tif lidar.tif
    run -1 overfly "${film[@]}" --verify
}
