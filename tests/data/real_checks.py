"""Checks for real_terrain.bats."""
import json
import subprocess
from pathlib import Path

import numpy as np
from osgeo import gdal

import by_name
from fixtures import load, read_pfm, save


def is_framed(depth_map):
    assert 0.15 < np.isfinite(read_pfm(depth_map)).mean() < 0.9


def cut_into_sixteen(path):
    whole = gdal.Open(path)
    columns, rows = whole.RasterXSize // 4, whole.RasterYSize // 4
    Path("tiles").mkdir()
    for i, j in np.ndindex(4, 4):
        gdal.Translate(f"tiles/{i}_{j}.tif", whole, srcWin=[i * columns, j * rows, columns, rows])


def shown_heights(dataset):
    """The heights from 0 to 1 of a picture's pixels that are not transparent, and how many are."""
    band, values = dataset.GetRasterBand(1), dataset.ReadAsArray().astype(int).reshape(dataset.RasterCount, -1)
    white = 2 ** int(band.GetMetadataItem("NBITS", "IMAGE_STRUCTURE") or gdal.GetDataTypeSize(band.DataType)) - 1
    key = [dataset.GetRasterBand(i + 1).GetNoDataValue() for i in range(len(values))]
    shown = (values.T != key).any(axis=1) if len(values) % 2 else values[-1] > 0
    if table := band.GetColorTable():
        values, white = np.array([table.GetColorEntry(i) for i in range(table.GetCount())])[values[0]].T, 255
        shown = values[3] > 0
    grey = values[0] if len(values) < 3 else np.dot([0.299, 0.587, 0.114], values[:3])
    return grey[shown] / white, (~shown).sum()


def pngsuite_reads_as_gdal_has_it(overfly, folder):
    for path in sorted(Path(folder).glob("*.png")):
        command = [overfly, "info", path, "--json", "--set", "terrain.height_range=[0, 1]"]
        result = subprocess.run(command, capture_output=True)
        # GDAL 3.6 swaps the bytes of an interlaced 16-bit PNG, so it gets the twin that is not interlaced.
        dataset = gdal.Open(str(path.with_name("basn" + path.name[4:]) if path.match("???i??16.png") else path))
        if dataset.RasterXSize == 1:
            assert result.returncode == 2 and b"2 x 2" in result.stderr
            continue
        heights, voids = shown_heights(dataset)
        terrain = json.loads(result.stdout)["terrain"]
        height_range = terrain["min_height"], terrain["max_height"]
        assert np.allclose(height_range, (heights.min(), heights.max()), atol=1e-6), path
        assert terrain["voids"] == voids, path


def write_warped(imagery, elevation):
    """The imagery as gdalwarp lays it over the elevation file, and the same two pixels to the east."""
    dem = gdal.Open(elevation)
    west, cell_x, _, north, _, cell_y = dem.GetGeoTransform()
    box = west, north + cell_y * dem.RasterYSize, west + cell_x * dem.RasterXSize, north
    warped = gdal.Warp("", imagery, format="MEM", outputBounds=box, width=608, height=748, resampleAlg="bilinear")
    save("warped.png", warped.ReadAsArray().transpose(1, 2, 0), np.uint8)
    save("shifted.png", np.roll(load("warped.png"), 2, axis=1), np.uint8)


def is_nearer(picture, right, shifted):
    ours = load(picture)
    assert np.abs(ours - load(right)).mean() < np.abs(ours - load(shifted)).mean() / 2.5


def clears_the_canyon(heightmap, poses):
    heights = load(heightmap) / 65535 * 3000
    x, y, z = np.array([json.loads(line)["position"] for line in Path(poses).read_text().splitlines()]).T
    east, column = np.modf(x / 24.99)
    south, row = np.modf(len(heights) - 1 - z / 30.82)
    column, row = column.astype(int), row.astype(int)
    most, least = np.maximum(east, south), np.minimum(east, south)
    corner = np.where(east > south, heights[row, column + 1], heights[row + 1, column])
    ground = (1 - most) * heights[row, column] + (most - least) * corner + least * heights[row + 1, column + 1]
    assert (y - ground).min() > 79.999
    assert ground.max() > 1500
    assert np.abs(np.diff(y, 2)).max() < 1.5


if __name__ == "__main__":
    by_name.call(globals())
