#!/usr/bin/env bats
# Files that GDAL reads, and the faults that make elevation import wrongly without a word.
load common

files() {
    "$PYTHON" -m elevation_files "$@"
}

@test "declared nodata and NaN are voids, outside the height range, and never a pit" {
    files declared_voids
    for name in declared nan least; do
        info_holds '.terrain.voids == 6 and .terrain.min_height == 100 and .warnings == []' $name.tif
        ground_holds '.[1] | near(100; 1)' $name.tif '"x": 330, "z": 270'
    done
}

@test "a usual nodata that is not declared is a void, with a warning that names it" {
    for case in -32767:i2 -32768:i2 -9999:i2 32767:i2 65535:u2 -999999:f4 -3.40282347e+38:f4 9.96920997e+36:f4; do
        files undeclared_void "${case%:*}" "${case#*:}"
        warns "${case%:*}|terrain.nodata" info h.tif --json
        jq -e '.terrain | .voids == 1 and .min_height == 100 and .max_height == 600' stdout
        info_holds '.terrain.voids == 1 and .warnings == []' h.tif --set "terrain.nodata=${case%:*}"
    done
    files odd_extremes
    info_holds '.terrain.min_height == -9999 and .warnings == []' trench.tif
    info_holds '.terrain.voids == 3 and (.warnings | length) == 3' several.tif
    info_holds '.terrain | .min_height == 100 and .max_height <= 600' tilted.tif
    warns 'value 0|pit|terrain.nodata' info collar.tif
}

@test "alpha of any type, and black in encoded heights, are voids" {
    files alpha_bands
    for name in f4 i2; do
        info_holds '.terrain.voids == 60 and .terrain.min_height == 100 and .warnings == []' $name.tif
    done
    files encoded_voids
    for name in undeclared declared; do
        info_holds '.terrain | .voids == 60 and .min_height == 100' $name.tif --set terrain.encoding=terrain-rgb
    done
    jq -e '.warnings == []' info.json
}

@test "cells of a second at 60 N are 15.5 m by 30.9 m, and a tall grid is warned of" {
    files seconds_at_60_north
    info_holds '.warnings == [] and (.terrain | .crs == "EPSG:4326" and (.cell_size[0] | near(15.5; 0.01))
        and (.cell_size[1] | near(30.95; 0.01)))' h.tif
    warns '2.9%|terrain.crop' info tall.tif
}

@test "an .asc in degrees with no CRS is latitude and longitude, with a warning" {
    files grids_without_crs
    warns 'degrees|terrain.crs' info h.ASC
    info_holds '.terrain.cell_size[0] | near(15.5; 0.01)' h.ASC
    info_holds '.warnings == []' h.ASC --set terrain.crs=EPSG:4326
    info_holds '.warnings == [] and .terrain.cell_size == [2, 2] and .terrain.crs == null' metres.asc
    fails_with 2 'terrain.crs|nonsense' info h.ASC --set terrain.crs=nonsense
}

@test "Web Mercator cells of 100 at 60 N are 50 m" {
    files web_mercator
    info_holds 'all(.terrain.cell_size[]; near(50; 0.001))' h.tif
}

@test "a CRS or heights in feet become metres" {
    files feet
    info_holds '.terrain | (.cell_size[0] | near(3.048006; 1e-6)) and (.max_height | near(182.88; 0.01))' plane.tif
    warns terrain.vertical_unit info plane.tif
    info_holds '.terrain.max_height == 600 and .warnings == []' plane.tif --set terrain.vertical_unit=m
    info_holds '.terrain | .max_height == 182.88 and .cell_size == [30, 30]' band.tif
    info_holds '.terrain.max_height | near(182.8804; 1e-4)' compound.tif
    info_holds '.terrain.max_height == 182.88' silent.tif --set terrain.vertical_unit=ft
}

@test "south-first, mirrored and rotated grids give the same ground" {
    files turned_grids
    overfly render north.tif --size 96x54 -o north.png
    for name in south mirror quarter; do
        overfly render $name.tif --size 96x54 -o $name.png
        overfly compare north.png $name.png
    done
    ground_holds '.[1] > 530' tilted.tif '"easting": 500825, "northing": 5000375'
    ground_holds '.[1] == 100' tilted.tif '"easting": 500420, "northing": 4999940'
}

@test "a band's scale applies, and height_range is refused for real heights" {
    files band_scale
    info_holds '.terrain.max_height == 12.345' h.tif
    info_holds '.terrain | .max_height == 24695 and .min_height == 5' h.tif --set terrain.height_scale=2 --set terrain.height_offset=5
    fails_with 2 'terrain.height_range|real heights' info h.tif --set 'terrain.height_range=[0, 1]'
}

@test "pixel-is-point and pixel-is-area copies put the peak at the same place" {
    files point_and_area
    for name in True False; do
        ground_holds '.[1] | near(600; 1e-6)' $name.tif '"lat": 45.994, "lon": 7.029'
    done
}

@test "quarter-metre cells give the same pixels at northing 5,000,000 as at 0" {
    files quarter_metres
    for north in 0 5000000; do
        # A named palette would follow the latitude.
        overfly render $north.tif --size 96x54 -o $north.png --set 'appearance.palette=[[0, "#406030"], [50, "#c0b090"]]' \
            --set "camera.position={\"easting\": 500004.3, \"northing\": $north.7, \"above_ground\": 3}"
    done
    overfly compare 0.png 5000000.png
}

@test "every type and compression, SRTM tiles zipped or not, and mosaics" {
    files types_and_mosaic
    for file in ./*.TIF; do
        info_holds '.terrain | .columns == 40 and .min_height == 100 and .max_height == 600' "$file"
    done
    for file in N45E007.HGT download.zip; do
        ground_holds '.[1] | near(600; 0.1)' $file '"lat": 45.995, "lon": 7.0241667'
    done
    info_holds '.terrain | .columns == 80 and .max_height == 601' mosaic.vrt
    rm east.tif
    fails_with 2 'mosaic.vrt|east.tif' info mosaic.vrt
}

@test "a TIFF with no georeferencing is a plain image" {
    files unplaced_tiff
    info_holds '.terrain | .max_height == 9 and .crs == null' h.tiff --set 'terrain.height_range=[0, 9]'
    info_holds '.terrain.max_height == 0.5' real.tif --set 'terrain.crop=[0, 0, 9, 9]' # the rest makes it real heights
}

@test "truncated files are exit 2, by name, in our own words" {
    files whole_files
    echo junk >junk.tif
    for file in h.tif h.asc N45E007.hgt junk.tif; do
        truncate -s $(($(stat -c %s $file) / 2)) $file
        fails_with 2 "$file" info $file
        run -1 grep -v '^overfly: ' stderr
    done
}

@test "nothing reaches the network, whatever a path or a mosaic says" {
    files check_no_connection
}

@test "GDAL is not loaded for a PNG" {
    "$PYTHON" -m heightmap_files hills_png
    files plain_peak
    LD_DEBUG=files overfly info h.png 2>png.log
    LD_DEBUG=files overfly info h.tif 2>tif.log
    grep -q libgdal tif.log
    run -1 grep libgdal png.log
}

@test "points by map coordinates, altitude and height above the ground" {
    files plain_peak
    files print_peak_place >peak
    ground_holds '. == [870, 600, 390]' h.tif "$(cat peak)"
    ground_holds '. == [870, 1200, 390]' h.tif '"easting": 500885, "northing": 4999805' --set terrain.exaggeration=2
    overfly poses h.tif --frames 0 --set terrain.exaggeration=2 \
        --set "camera={\"position\": {\"x\": 870, \"z\": -10, \"altitude\": 800}, \"look_at\": {$(cat peak)}}" |
        jq -e '.position[1] == 1600 and .pitch == -45 and .yaw == 0'
    fails_with 2 'camera.position|needs a height' info h.tif --set 'camera.position={"x": 1, "z": 1}'
    fails_with 2 'outside the terrain|lat 45.14' info h.tif --set 'camera.position={"lat": 9, "lon": 45, "above_ground": 1}'
    fails_with 2 '"lat" needs "lon"' info h.tif --set 'camera.position={"lat": 9, "y": 1}'
    warns 'camera.position|"easting"' info h.tif --set 'camera.position=[500885, 900, 4999805]'
    warns '"lat" and "lon"' info h.tif --set 'camera.position=[45.151, 9.011, 900]'
    small_scene
    fails_with 2 CRS info scene.json --set 'camera.position={"lat": 9, "lon": 45, "y": 1}'
}

@test "crop by samples or by the map keeps places where they are" {
    files thousandths
    for crop in '[20, 2, 15, 9]' '{"lat": [45.99, 45.998], "lon": [7.02, 7.034]}'; do
        info_holds '.terrain | .columns == 15 and .rows == 9' h.tif --set "terrain.crop=$crop"
        ground_holds '.[1] | near(600; 1e-6)' h.tif '"lat": 45.994, "lon": 7.029' --set "terrain.crop=$crop"
    done
    fails_with 2 'terrain.crop|40 x 20' info h.tif --set 'terrain.crop=[30, 0, 15, 9]'
    fails_with 2 'terrain.crop|misses' info h.tif --set 'terrain.crop={"lat": [1, 2], "lon": [1, 2]}'
}

@test "a terrain file stands for the script that init prints" {
    files plain_peak
    mv h.tif 'my "dem".tif'
    overfly init 'my "dem".tif' --size 96x54 >flight.json
    overfly render flight.json --frames 100 -o a.png
    overfly render 'my "dem".tif' --size 96x54 --frames 100 -o b.png
    cmp a.png b.png
    overfly init --set terrain.generate.size=33 | jq -e '.terrain.generate.size == 33'
    fails_with 2 'none.tif' init none.tif
}

@test "maps in grads, with reversed axes, sheared or at a pole keep their true shape" {
    files odd_maps
    info_holds '.terrain.cell_size == [25, 25]' grads.tif
    info_holds '.warnings == [] and (.terrain | .cell_size == [100, 100] and .lat[0] == -90)' moon.tif
    ground_holds '.[1] | near(600; 0.1)' h.ter '"x": 870, "z": 390'
    # Where a step of 0.002 degrees north and one east lead, from the middle.
    steps_hold() {
        overfly info --json "$1" | jq '.terrain | {lat: (.lat | add / 2), lon: (.lon | add / 2), y: 0} |
            {camera: {position: .}, steps: [{fly_to: (.lat += 0.002)}, {fly_to: (.lon += 0.002)}]}' >s.json
        overfly poses s.json --set "terrain.heightmap=$1" >poses.jsonl
        jq -es "map(.position) | [.[1][0] - .[0][0], .[1][2] - .[0][2], .[2][0] - .[0][0], .[2][2] - .[0][2]] | $2" poses.jsonl
    }
    steps_hold sinusoidal.tif '(.[0] | fabs) < 1 and (.[1] - 222 | fabs) < 1 and (.[2] - 181.7 | fabs) < 1'
    steps_hold krovak.tif '.[1] > 218 and .[2] > 138'
    steps_hold lo29.tif '.[1] > 221 and .[2] > 199'
    ground_holds '.[1] == 600' krovak.tif '"easting": 986997.5, "northing": 644557.5'
}

@test "depths are below 0, bytes may be signed, and a palette gives its colours" {
    files odd_values
    info_holds '.terrain | .min_height == -600 and .max_height == -100' depths.tif
    info_holds '.terrain | .min_height == -600' depths.tif --set terrain.height_scale=-1
    info_holds '.terrain | .min_height == -30 and .max_height == 20' signed.tif
    files palettes
    for file in h.bmp h.gif h.tif; do
        info_holds '.terrain | .min_height == 2 and .max_height == 10' $file --set 'terrain.height_range=[0, 10]'
    done
    info_holds '.terrain.max_height == 1' h.bmp --set terrain.band=1 --set terrain.height_scale=1
}

@test "implausible proportions get a warning with the relief, the width and the key" {
    files wrong_units
    warns 'relief of 500|width of 0.0108|terrain.crs' info degrees.tif
    info_holds '.warnings == []' degrees.tif --set terrain.crs=EPSG:4326
    warns 'cannot be|terrain.crs' info metres.tif
    warns 'relief of 500000|width of 1170|terrain.height_scale' info millimetres.tif
    warns 'terrain.height_scale' info shares.tif
    files encoded_voids
    warns 'relief of 500|width of 36|terrain.cell_size' info tile.png --set terrain.encoding=terrain-rgb
}

@test "a file that is read in pieces is put together right" {
    files wide_tiles
    ground_holds '.[1] == 782100' h.tif '"x": 63000, "z": 1170'
    ground_holds '.[1] == 782100' h.tif '"x": 60000, "z": 270' --set 'terrain.crop=[100, 200, 2200, 70]'
}

@test "archives of any nesting give the DEM, or the names to choose from" {
    files archives
    for file in aster.zip text.zip nested.zip gz.zip x.tif.gz dem.tar dem.tar.gz zip.tgz; do
        info_holds '.terrain | .columns == 40 and .max_height == 600' $file
    done
    info_holds '.terrain.max_height == 600' raw.zip --set 'terrain.raw.size=[40, 20]'
    fails_with 2 'x_dem.tif|other.tif|terrain.band' info two.zip
    for name in other other.tif data/other.tif; do
        info_holds '.terrain.max_height == 601' two.zip --set terrain.band=$name
    done
    info_holds '.terrain.max_height == 6' nested.zip --set terrain.band=x_num.tif
    fails_with 2 'none.zip|readme.txt' info none.zip
    fails_with 2 'xz|unpack' info dem.tar.xz
    overfly info x_dem.tif --follow walk.tgz --texture picture.tar
}

@test "terrain.band chooses a variable, a table or a band" {
    files several_grids
    fails_with 2 'Band1, Band2|terrain.band' info two.nc
    fails_with 2 'ground, surface|terrain.band' info tables.gpkg
    for case in two.nc:Band2 two.nc:2 tables.gpkg:surface bands.tif:2 bands.tif:surface; do
        info_holds '.terrain.max_height == 601' "${case%:*}" --set "terrain.band=${case#*:}"
    done
    fails_with 2 'terrain.band|"z"|Band1' info two.nc --set terrain.band=z
    fails_with 2 'terrain.band|1 to 2' info bands.tif --set terrain.band=3
    fails_with 2 'terrain.band|out of range' info bands.tif --set terrain.band=0
}

@test "an SRTM tile of any size, under any name that holds its corner" {
    files odd_srtm_tiles
    info_holds '.terrain | .voids == 1 and .max_height == 600 and (.lat[0] | near(-12; 1e-9)) and
        (.lon[1] | near(-76; 1e-9))' 'S12W077 (1).hgt'
    fails_with 2 'N46W122|terrain.cell_size' info tile.hgt
    info_holds '.terrain.max_height == 600' tile.hgt --set terrain.cell_size=900
}

@test "a file that nothing reads is named for what it is" {
    echo '<!DOCTYPE html><html>Log in</html>' >page.tif
    echo 'version https://git-lfs.github.com/spec/v1' >pointer.tif
    printf 'LASF\0\0' >cloud.laz
    head -c 800 /dev/zero | tee h.bin >h.bil
    printf '30\n0\n0\n-30\n0\n0\n' >h.tfw
    files raw_and_walk
    for case in 'page.tif|web page' 'pointer.tif|git lfs pull' 'cloud.laz|point cloud' 'h.bin|terrain.raw' 'h.bil|.hdr' \
        'h.tfw|describes another' 'walk.gpx|--follow'; do
        fails_with 2 "$case" info "${case%|*}"
        run -1 grep damaged stderr
    done
    info_holds '.terrain.columns == 20' h.bin --set 'terrain.raw={}'
}

@test "a world file places an image if the script says so, and else gets a warning" {
    files world_files
    for case in aux:true prj:true appended:true bare:false; do
        echo "{\"terrain\": {\"heightmap\": \"${case%:*}.png\"}}" >s.json
        info_holds '.terrain.cell_size == [1, 1] and (.warnings[0] | contains("terrain.world_file"))' s.json
        info_holds ".warnings == [] and (.terrain | .cell_size == [30, 30] and .max_height == 600 and
            .easting[0] == 500015 and has(\"lat\") == ${case#*:})" s.json --set terrain.world_file=use
    done
    info_holds '.terrain.cell_size == [1, 1] and .warnings == []' s.json --set terrain.world_file=ignore
    info_holds '.terrain.max_height == 1200' s.json --set terrain.world_file=use --set 'terrain.height_range=[0, 131070]'
    info_holds '.terrain.crs == "EPSG:32633"' s.json --set terrain.world_file=use --set terrain.crs=EPSG:32633
}

@test "terrain.origin places a RAW file, in map units, degrees or metres" {
    files raw_and_walk
    local raw=(--set 'terrain.raw.size=[40, 20]' --set terrain.height_scale=1)
    local degrees=("${raw[@]}" --set terrain.crs=EPSG:4326 --set 'terrain.origin=[7, 45.981]')
    fails_with 2 'terrain.crs|terrain.origin' info h.r16 "${raw[@]}" --set terrain.crs=EPSG:4326
    fails_with 2 'terrain.crs|terrain.origin' info h.r16 "${raw[@]}" --follow walk.gpx
    for place in '"lat": 46, "lon": 7' '"easting": 7, "northing": 46'; do
        fails_with 2 'terrain.origin' info h.r16 "${raw[@]}" --set "camera.position={$place, \"altitude\": 900}"
    done
    fails_with 2 '"origin" needs "cell_size"' info h.r16 "${degrees[@]}"
    for cell in 0.001 '[77.4764, 111.151]'; do
        ground_holds '.[1] | near(600; 0.1)' h.r16 '"lat": 45.994, "lon": 7.029' "${degrees[@]}" --set "terrain.cell_size=$cell"
    done
    overfly info h.r16 "${degrees[@]}" --set terrain.cell_size=0.001 --follow walk.gpx
    ground_holds '. == [270, 600, 120]' h.r16 '"easting": 1870, "northing": 2390' "${raw[@]}" --set terrain.cell_size=30 \
        --set 'terrain.origin=[1000, 2000]' --set 'terrain.crop=[20, 2, 15, 9]'
    files plain_peak
    fails_with 2 'terrain.origin|already' info h.tif --set 'terrain.origin=[0, 0]' --set terrain.cell_size=1
}

@test "a crop may cross the antimeridian, or the seam of a global grid" {
    files globes
    local across='terrain.crop={"lat": [-1, 1], "lon": [175, -176]}'
    for name in greenwich pacific edges fiji; do
        info_holds '.terrain | .columns == 10 and .min_height == 175 and .max_height == 184' $name.tif --set "$across"
        ground_holds '.[1] == 182' $name.tif '"lat": 0, "lon": -178' --set "$across"
    done
    ground_holds '.[0] < 3e5 and .[1] == 357' pacific.tif '"lat": 0, "lon": -3' --set 'terrain.crop={"lat": [-1, 1], "lon": [-5, 5]}'
    info_holds '.terrain.columns == 4' greenwich.tif --set 'terrain.crop={"lat": [-1, 1], "lon": [8, 5]}'
    fails_with 2 'terrain.crop|crosses the edge' info mercator.tif --set "$across"
}

@test "latitude and longitude on Mars are those of Mars" {
    files mars
    ground_holds '.[1] | near(600; 1e-6)' mars.tif '"lat": 45.994, "lon": 7.029'
    info_holds '.terrain | .columns == 15 and .rows == 9' mars.tif --set 'terrain.crop={"lat": [45.99, 45.998], "lon": [7.02, 7.034]}'
    info_holds '.warnings == []' mars.tif --follow rover.geojson
    fails_with 2 'sun.time|only on Earth|azimuth' info mars.tif --set 'appearance.sun={"time": "2025-06-21T12:00Z"}'
}
