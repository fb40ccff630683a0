"""Checks for real_terrain.bats."""
import json
import subprocess
from pathlib import Path

import numpy as np
from osgeo import gdal, osr

import by_name
from fixtures import load, read_pfm, save, script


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


def map_matches(source, top):
    original, written = gdal.Open(source), gdal.Open("map.tif")
    assert written.GetGeoTransform() == original.GetGeoTransform()
    assert written.GetSpatialRef().IsSame(original.GetSpatialRef())
    worst = np.abs(float(top) - read_pfm("map_depth.pfm").astype(float) - original.ReadAsArray()).max()
    print(f"# the map's depth gives the heights to {1000 * worst:.1f} mm")
    assert worst < 0.005


SUMMIT = 44.2705, -71.3033
PEAKS = {"Adams": (44.3206, -71.2914), "Carter Dome": (44.2674, -71.1793), "Kearsarge North": (44.1056, -71.0942),
         "Carrigain": (44.0937, -71.4468), "Lafayette": (44.1607, -71.6444), "Cabot": (44.5060, -71.4144)}


def highest_sample_near(dataset, lat, lon):
    column, row = map(int, gdal.ApplyGeoTransform(gdal.InvGeoTransform(dataset.GetGeoTransform()), lon, lat))
    around = dataset.ReadAsArray(column - 6, row - 6, 13, 13)
    down, across = np.argwhere(around == around.max()).mean(axis=0)
    return gdal.ApplyGeoTransform(dataset.GetGeoTransform(), column - 5.5 + across, row - 5.5 + down)[::-1]


def bearing_from_summit(lat, lon):
    """By PROJ's geodesics."""
    globe, around = osr.SpatialReference(), osr.SpatialReference()
    globe.ImportFromProj4("+proj=longlat +datum=WGS84")
    around.ImportFromProj4(f"+proj=aeqd +datum=WGS84 +lat_0={SUMMIT[0]} +lon_0={SUMMIT[1]}")
    east, north, _ = osr.CoordinateTransformation(globe, around).TransformPoint(lon, lat)
    return np.degrees(np.arctan2(east, north)), np.hypot(east, north)


def peaks_stand_at_their_bearings(overfly, source):
    width, height, per_degree = 10800, 240, 30
    peaks = [highest_sample_near(gdal.Open(source), *place) for place in PEAKS.values()]
    labels = [{"text": "I", "color": "#ff0000", "at": {"lat": lat, "lon": lon}} for lat, lon in peaks]
    script("scene.json", terrain={"heightmap": source, "curvature": True}, image={"width": width, "height": height},
           appearance={"labels": labels, "trees": 0},
           camera={"projection": "cylindrical", "position": {"lat": SUMMIT[0], "lon": SUMMIT[1], "above_ground": 40}})
    subprocess.run([overfly, "render", "scene.json", "--passes", "color,depth", "-o", "view.png"], check=True)
    picture, depth = load("view.png"), read_pfm("view_depth.pfm")
    redness = np.maximum(picture[..., 0] - picture[..., 1] - 30, 0).sum(axis=0)
    bearings, worst = (np.arange(width) + 0.5) / per_degree - 180, 0
    for bearing, distance in (bearing_from_summit(*peak) for peak in peaks):
        near = np.abs(bearings - bearing) < 1
        worst = max(worst, abs(np.average(bearings[near], weights=redness[near]) - bearing))
        tops = np.where(np.abs(depth[:, near] - distance) < 150, np.arange(height)[:, None], height).min(axis=0)
        assert np.abs(bearings[near][tops <= tops.min() + 1] - bearing).min() < 0.1 and tops.min() < height, bearing
    print(f"# the labels are within {worst:.3f} degrees of their bearings")
    steps = np.abs(picture - np.roll(picture, 1, axis=1)).mean(axis=(0, 2))
    assert worst < 0.02 and steps[0] < 1.3 * np.median(steps[np.r_[-9:9]])


if __name__ == "__main__":
    by_name.call(globals())
