#!/usr/bin/env bats
load common

check() {
    "$PYTHON" -m paged_checks "$@"
}

@test "a terrain past the limit needs lod, and the hint for overviews goes once it has them" {
    check write_vast_files
    fails_with 2 'vast.vrt|40000 x 40000|image.lod' render vast.vrt -o view.png
    warns 'gdaladdo -ro -r average vast.vrt' info vast.json
    overfly info vast.json --set terrain.heightmap=stepped.tif 2>stderr
    [ "$(grep -c gdaladdo stderr)" -eq 0 ]
}

@test "a terrain that is read in parts has the poses and the shadows of one that is loaded" {
    check paged_is_like_loaded
}

@test "shards and --resume work on a terrain past the limit, and notice a change to the file" {
    check batches_read_in_parts
}

@test "imagery past the limit is as sharp as its file, comes from overviews afar, and is in the fingerprint" {
    check imagery_is_read_in_parts
}

@test "a long load shows its progress on a terminal" {
    check long_load_shows_progress
}
