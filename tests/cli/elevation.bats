#!/usr/bin/env bats
# Files that GDAL reads, and the faults that make elevation import wrongly without a word.
load common

@test "declared nodata and NaN are voids, outside the height range, and never a pit" {
    geo_py 'for name, value, nodata in ("declared", -9999, -9999), ("nan", np.nan, None), ("least", -3.4028235e38, -3.4028235e38):
    heights = peak(); heights[10:12, 10:13] = value; geo(name + ".tif", heights, nodata=nodata)'
    for name in declared nan least; do
        info_holds '.terrain.voids == 6 and .terrain.min_height == 100 and .warnings == []' $name.tif
        ground_holds '.[1] | near(100; 1)' $name.tif '"x": 330, "z": 270'
    done
}

@test "undeclared nodata gets a warning that names it" {
    for value in -32767 -32768 -9999; do
        geo_py "heights = peak(); heights[3, 4] = $value; geo('h.tif', heights, dtype='i2')"
        warns "$value|terrain.nodata" info h.tif
        info_holds '.terrain.voids == 1 and .warnings == []' h.tif --set terrain.nodata=$value
    done
    geo_py 'geo("trench.tif", peak() - 10099)'
    info_holds '.terrain.min_height == -9999 and .warnings == []' trench.tif
}

@test "cells of a second at 60 N are 15.5 m by 30.9 m, and a tall grid is warned of" {
    geo_py 'geo("h.tif", peak(), (10, SECOND, 0, 60 + 10 * SECOND, 0, -SECOND), "EPSG:4326")
geo("tall.tif", peak(), (10, 0.1, 0, 61, 0, -0.1), "EPSG:4326")'
    info_holds '.warnings == [] and (.terrain | .crs == "EPSG:4326" and (.cell_size[0] | near(15.5; 0.01))
        and (.cell_size[1] | near(30.95; 0.01)))' h.tif
    warns '2.9%|terrain.crop' info tall.tif
}

@test "an .asc in degrees with no CRS is latitude and longitude, with a warning" {
    geo_py 'geo("h.ASC", peak(), (10, SECOND, 0, 60, 0, -SECOND), None, driver="AAIGrid")
geo("metres.asc", peak(), (0, 2, 0, 40, 0, -2), None, driver="AAIGrid")'
    warns 'degrees|terrain.crs' info h.ASC
    info_holds '.terrain.cell_size[0] | near(15.5; 0.01)' h.ASC
    info_holds '.warnings == []' h.ASC --set terrain.crs=EPSG:4326
    info_holds '.warnings == [] and .terrain.cell_size == [2, 2] and .terrain.crs == null' metres.asc
    fails_with 2 'terrain.crs|nonsense' info h.ASC --set terrain.crs=nonsense
}

@test "Web Mercator cells of 100 at 60 N are 50 m" {
    geo_py 'geo("h.tif", peak(), (0, 100, 0, 8399737.89 + 1000, 0, -100), "EPSG:3857")'
    info_holds 'all(.terrain.cell_size[]; near(50; 0.001))' h.tif
}

@test "a CRS or heights in feet become metres" {
    geo_py 'geo("plane.tif", peak(), (6000000, 10, 0, 2100000, 0, -10), "EPSG:2227"); geo("band.tif", peak(), unit="ft")
geo("compound.tif", peak(), crs="EPSG:26910+6360"); geo("silent.tif", peak())'
    info_holds '.terrain | (.cell_size[0] | near(3.048006; 1e-6)) and (.max_height | near(182.88; 0.01))' plane.tif
    warns terrain.vertical_unit info plane.tif
    info_holds '.terrain.max_height == 600 and .warnings == []' plane.tif --set terrain.vertical_unit=m
    info_holds '.terrain | .max_height == 182.88 and .cell_size == [30, 30]' band.tif
    info_holds '.terrain.max_height | near(182.8804; 1e-4)' compound.tif
    info_holds '.terrain.max_height == 182.88' silent.tif --set terrain.vertical_unit=ft
}

@test "south-first, mirrored and rotated grids give the same ground" {
    geo_py 'geo("north.tif", peak()); geo("south.tif", peak()[::-1], (500000, 30, 0, 4999400, 0, 30))
geo("mirror.tif", peak()[:, ::-1], (501200, -30, 0, 5000000, 0, -30)); geo("quarter.tif", peak().T, (500000, 0, 30, 5000000, -30, 0))
geo("tilted.tif", peak(), (500000, 24, 18, 5000000, 18, -24))'
    overfly render north.tif --size 96x54 -o north.png
    for name in south mirror quarter; do
        overfly render $name.tif --size 96x54 -o $name.png
        overfly compare north.png $name.png
    done
    ground_holds '.[1] > 530' tilted.tif '"easting": 500825, "northing": 5000375'
    ground_holds '.[1] == 100' tilted.tif '"easting": 500420, "northing": 4999940'
}

@test "a band's scale applies, and height_range is refused for real heights" {
    geo_py 'geo("h.tif", [[12345, 0], [0, 0]], dtype="i4", scale=0.001)'
    info_holds '.terrain.max_height == 12.345' h.tif
    info_holds '.terrain | .max_height == 24695 and .min_height == 5' h.tif --set terrain.height_scale=2 --set terrain.height_offset=5
    fails_with 2 'terrain.height_range|real heights' info h.tif --set 'terrain.height_range=[0, 1]'
}

@test "pixel-is-point and pixel-is-area copies put the peak at the same place" {
    geo_py 'for point in False, True:
    geo(f"{point}.tif", peak(), (7 - 0.0005, 0.001, 0, 46 + 0.0005, 0, -0.001), "EPSG:4326", point=point)'
    for name in True False; do
        ground_holds '.[1] | near(600; 1e-6)' $name.tif '"lat": 45.994, "lon": 7.029'
    done
}

@test "quarter-metre cells give the same pixels at northing 5,000,000 as at 0" {
    geo_py 'for north in 0, 5000000:
    geo(f"{north}.tif", hills(40, 30), (500000, 0.25, 0, north + 7.5, 0, -0.25))'
    for north in 0 5000000; do
        overfly render $north.tif --size 96x54 -o $north.png \
            --set "camera.position={\"easting\": 500004.3, \"northing\": $north.7, \"above_ground\": 3}"
    done
    overfly compare 0.png 5000000.png
}

@test "every type and compression, SRTM tiles zipped or not, and mosaics" {
    geo_py 'import zipfile
for dtype, compression in zip("u2 i2 u4 i4 f4 f8".split(), "LZW DEFLATE PACKBITS ZSTD LERC LZMA".split()):
    geo(f"{dtype}.TIF", peak(), dtype=dtype, options=[f"COMPRESS={compression}", "TILED=YES"])
peak(1201, 1201).astype(">i2").tofile("N45E007.HGT")
with zipfile.ZipFile("download.zip", "w", zipfile.ZIP_DEFLATED) as archive:
    archive.write("N45E007.HGT", "tiles/N45E007.hgt")
geo("east.tif", peak() + 1, (501200, *UTM[1:])); gdal.BuildVRT("mosaic.vrt", ["f4.TIF", "east.tif"])'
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
    geo_py 'geo("h.tiff", [[0, 65535], [0, 0]], None, dtype="u2")'
    info_holds '.terrain | .max_height == 9 and .crs == null' h.tiff --set 'terrain.height_range=[0, 9]'
}

@test "truncated files are exit 2, by name, in our own words" {
    geo_py 'geo("h.tif", hills(99, 99)); geo("h.asc", peak(), driver="AAIGrid"); peak(1201, 1201).astype(">i2").tofile("N45E007.hgt")'
    echo junk >junk.tif
    for file in h.tif h.asc N45E007.hgt junk.tif; do
        truncate -s $(($(stat -c %s $file) / 2)) $file
        fails_with 2 "$file" info $file
        run -1 grep -v '^overfly: ' stderr
    done
}

@test "nothing reaches the network, whatever a path or a mosaic says" {
    py 'import os, socket, subprocess
server = socket.create_server(("127.0.0.1", 0)); server.setblocking(False)
url = f"http://127.0.0.1:{server.getsockname()[1]}/dem.tif"
for source in url, "/vsicurl/" + url, "/vsicurl_streaming/" + url, f"NETCDF:\"{url}\":z":
    Path("m.vrt").write_text(f"""<VRTDataset rasterXSize="9" rasterYSize="9"><VRTRasterBand dataType="Float32" band="1">
        <SimpleSource><SourceFilename>{source}</SourceFilename></SimpleSource></VRTRasterBand></VRTDataset>""")
    for scene in source, "m.vrt":
        result = subprocess.run([os.environ["OVERFLY"], "info", scene], capture_output=True, text=True, timeout=30)
        assert result.returncode == 2 and "network" in result.stderr, result
try:
    server.accept()
    raise SystemExit("something connected")
except BlockingIOError:
    pass'
}

@test "GDAL is not loaded for a PNG" {
    py 'save("h.png", hills(9, 9) * 65535)'
    geo_py 'geo("h.tif", peak())'
    LD_DEBUG=files overfly info h.png 2>png.log
    LD_DEBUG=files overfly info h.tif 2>tif.log
    grep -q libgdal tif.log
    run -1 grep libgdal png.log
}

@test "points by map coordinates, altitude and height above the ground" {
    geo_py 'geo("h.tif", peak()); lon, lat = lon_lat(500885, 4999805); Path("peak").write_text(f"\"lat\": {lat}, \"lon\": {lon}")'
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
    geo_py 'geo("h.tif", peak(), (7 - 0.0005, 0.001, 0, 46 + 0.0005, 0, -0.001), "EPSG:4326")'
    for crop in '[20, 2, 15, 9]' '{"lat": [45.99, 45.998], "lon": [7.02, 7.034]}'; do
        info_holds '.terrain | .columns == 15 and .rows == 9' h.tif --set "terrain.crop=$crop"
        ground_holds '.[1] | near(600; 1e-6)' h.tif '"lat": 45.994, "lon": 7.029' --set "terrain.crop=$crop"
    done
    fails_with 2 'terrain.crop|40 x 20' info h.tif --set 'terrain.crop=[30, 0, 15, 9]'
    fails_with 2 'terrain.crop|misses' info h.tif --set 'terrain.crop={"lat": [1, 2], "lon": [1, 2]}'
}

@test "a terrain file stands for the script that init prints" {
    geo_py 'geo("my \"dem\".tif", peak())'
    overfly init 'my "dem".tif' --size 96x54 >flight.json
    overfly render flight.json --frames 100 -o a.png
    overfly render 'my "dem".tif' --size 96x54 --frames 100 -o b.png
    cmp a.png b.png
    overfly init --set terrain.generate.size=33 | jq -e '.terrain.generate.size == 33'
    fails_with 2 'none.tif' init none.tif
}
