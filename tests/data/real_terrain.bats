#!/usr/bin/env bats
# Checks on real elevation files, which are not part of the project. `make test-data DATA=folder` runs them.
load ../cli/common

checks() {
    "$PYTHON" "$ROOT/tests/data/real_checks.py" "$@"
}

@test "Rainier and the Grand Canyon agree with the reference" {
    for scene in rainier grand_canyon; do
        "$PYTHON" "$ROOT/tests/reference/agree.py" "$OVERFLY" "$BUILD/tests/llvmpipe" "$DATA/$scene.json" >&3
    done
}

@test "Direct3D agrees on Rainier and the Grand Canyon" {
    for scene in rainier grand_canyon; do
        overfly compare --gpu "$DATA/$scene.json"
    done
}

@test "info gives the known sizes and ranges, and each file renders with no script" {
    while read -r file columns rows low high voids; do
        info_holds ".terrain | .columns == $columns and .rows == $rows and (.min_height | near($low; 0.05))
            and (.max_height | near($high; 0.05)) and .voids == $voids" "$DATA/$file"
        overfly render "$DATA/$file" --size 320x180 --passes color,depth -o view.png
        checks is_framed view_depth.pfm
    done <<'FILES'
rainier_ned30_utm.tif 884 824 678.9 4375.1 0
grand_canyon_srtm1.tif 3600 3600 522 2816 0
everest_90m_voids.tif 1201 1201 192 8642 130953
N44W072.hgt 1201 1201 115 1908 0
colorado_srtmgl3.asc 240 144 1943 3286 0
rmnp_dem.tif 152 187 2281 4261 0
FILES
}

@test "Rainier cut into 16 tiles gives the single file's pixels" {
    checks cut_into_sixteen "$DATA/rainier_ned30_utm.tif"
    overfly render "$DATA/rainier_ned30_utm.tif" --size 320x180 -o whole.png
    overfly render tiles --size 320x180 -o joined.png
    cmp whole.png joined.png
}

@test "every PNG of PngSuite has the heights that GDAL reads in it" {
    checks pngsuite_reads_as_gdal_has_it "$OVERFLY" "$DATA/pngsuite"
}

@test "the Landsat picture lines up with its elevation, as gdalwarp has it" {
    checks write_warped "$DATA/rmnp_landsat.tif" "$DATA/rmnp_dem.tif"
    for texture in "$DATA/rmnp_landsat.tif" warped.png shifted.png; do
        overfly render "$DATA/rmnp_dem.tif" --texture "$texture" --set camera.pitch=-90 -o "view_$(basename "$texture").png"
    done
    checks is_nearer view_rmnp_landsat.tif.png view_warped.png.png view_shifted.png.png
}

@test "clearance holds in every frame over the Grand Canyon" {
    overfly poses "$DATA/grand_canyon.json" --set camera.clearance=80 --set camera.smoothing=1 \
        --set 'camera.position=[27500, 900, 7500]' --set camera.pitch=0 \
        --set 'steps=[{"walk": 15000, "seconds": 20}, {"walk": 12000, "yaw": 120, "seconds": 15}]' >poses.jsonl
    checks clears_the_canyon "$DATA/grand_canyon.png" poses.jsonl
}

@test "a map of Rainier has its source's transform, and its depth gives back the heights" {
    set -- "$DATA/rainier_ned30_utm.tif" --map
    overfly render "$@" --passes color,depth -o map.tif
    checks map_matches "$1" "$(overfly poses "$@" | jq '.position[1]')" >&3
}

@test "from Mount Washington, the peaks stand at their geodesic bearings, and the panorama has no seam" {
    checks peaks_stand_at_their_bearings "$OVERFLY" "$DATA/N44W072.hgt" >&3
}
