#!/usr/bin/env bats
# Checks on real elevation files, which are not part of the project. `make test-data DATA=folder` runs them.
load ../cli/common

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
        py 'assert 0.15 < np.isfinite(read_pfm("view_depth.pfm")).mean() < 0.9'
    done <<'FILES'
rainier_ned30_utm.tif 884 824 678.9 4375.1 0
grand_canyon_srtm1.tif 3600 3600 522 2816 0
everest_90m_voids.tif 1201 1201 192 8642 130953
N44W072.hgt 1201 1201 115 1908 0
colorado_srtmgl3.asc 240 144 1943 3286 0
rmnp_dem.tif 152 187 2281 4261 0
FILES
}

@test "every PNG of PngSuite has the heights that GDAL reads in it" {
    geo_py 'import os, subprocess
for path in sorted(Path(os.environ["DATA"], "pngsuite").glob("*.png")):
    result = subprocess.run([os.environ["OVERFLY"], "info", path, "--json", "--set", "terrain.height_range=[0, 1]"], capture_output=True)
    # GDAL 3.6 swaps the bytes of an interlaced 16-bit PNG, so it gets the twin that is not interlaced.
    dataset = gdal.Open(str(path.with_name("basn" + path.name[4:]) if path.match("???i??16.png") else path))
    if dataset.RasterXSize == 1:
        assert result.returncode == 2 and b"2 x 2" in result.stderr
        continue
    band, values = dataset.GetRasterBand(1), dataset.ReadAsArray().astype(int).reshape(dataset.RasterCount, -1)
    white = 2 ** int(band.GetMetadataItem("NBITS", "IMAGE_STRUCTURE") or gdal.GetDataTypeSize(band.DataType)) - 1
    key = [dataset.GetRasterBand(i + 1).GetNoDataValue() for i in range(len(values))]
    shown = (values.T != key).any(axis=1) if len(values) % 2 else values[-1] > 0
    if table := band.GetColorTable():
        values, white = np.array([table.GetColorEntry(i) for i in range(table.GetCount())])[values[0]].T, 255
        shown = values[3] > 0
    heights = (values[0] if len(values) < 3 else np.dot([0.299, 0.587, 0.114], values[:3]))[shown] / white
    terrain = json.loads(result.stdout)["terrain"]
    assert np.allclose([terrain["min_height"], terrain["max_height"]], [heights.min(), heights.max()], atol=1e-6), path
    assert terrain["voids"] == (~shown).sum(), path'
}

@test "the Landsat picture lines up with its elevation, as gdalwarp has it" {
    geo_py 'import os
dem = gdal.Open(os.environ["DATA"] + "/rmnp_dem.tif"); t = dem.GetGeoTransform()
box = t[0], t[3] + t[5] * dem.RasterYSize, t[0] + t[1] * dem.RasterXSize, t[3]
warped = gdal.Warp("", os.environ["DATA"] + "/rmnp_landsat.tif", format="MEM", outputBounds=box, width=608, height=748, resampleAlg="bilinear")
save("warped.png", warped.ReadAsArray().transpose(1, 2, 0), np.uint8); save("shifted.png", np.roll(load("warped.png"), 2, axis=1), np.uint8)'
    for texture in "$DATA/rmnp_landsat.tif" warped.png shifted.png; do
        overfly render "$DATA/rmnp_dem.tif" --texture "$texture" --set camera.pitch=-90 -o "view_$(basename "$texture").png"
    done
    py 'ours, right, shifted = (load(f"view_{name}.png") for name in ("rmnp_landsat.tif", "warped.png", "shifted.png"))
assert np.abs(ours - right).mean() < np.abs(ours - shifted).mean() / 2.5'
}

@test "clearance holds in every frame over the Grand Canyon" {
    overfly poses "$DATA/grand_canyon.json" --set camera.clearance=80 --set camera.smoothing=1 \
        --set 'camera.position=[27500, 900, 7500]' --set camera.pitch=0 \
        --set 'steps=[{"walk": 15000, "seconds": 20}, {"walk": 12000, "yaw": 120, "seconds": 15}]' >poses.jsonl
    py 'import os
heights = load(os.environ["DATA"] + "/grand_canyon.png") / 65535 * 3000
x, y, z = np.array([json.loads(line)["position"] for line in open("poses.jsonl")]).T
east, column = np.modf(x / 24.99); south, row = np.modf(len(heights) - 1 - z / 30.82); column, row = column.astype(int), row.astype(int)
most, least = np.maximum(east, south), np.minimum(east, south)
corner = np.where(east > south, heights[row, column + 1], heights[row + 1, column])
ground = (1 - most) * heights[row, column] + (most - least) * corner + least * heights[row + 1, column + 1]
assert (y - ground).min() > 79.999 and ground.max() > 1500 and np.abs(np.diff(y, 2)).max() < 1.5'
}
