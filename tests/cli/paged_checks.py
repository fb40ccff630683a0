"""Checks for paged.bats."""
import json
import os
import pty
import subprocess
from pathlib import Path

import numpy as np
from osgeo import gdal

import by_name
from fixtures import load, script
from geo_fixtures import UTM, geo, peak

VAST = 40000  # samples a side, which is past the limit for loading
IMAGE = {"width": 48, "height": 32, "samples": 1, "lod": 1}


def overfly(*arguments):
    return subprocess.run([os.environ["OVERFLY"], *map(str, arguments)], capture_output=True, text=True)


def output_of(*arguments):
    result = overfly(*arguments)
    assert result.returncode == 0, result.stderr
    return result.stdout


def picture(*arguments):
    output_of("render", *arguments, "-o", "view.png")
    return load("view.png")


def write_vrt(path, side, *sources):
    """Each source is a file of 8 x 8 samples, with the column and row of its corner and the side that it is given."""
    parts = (f'<SimpleSource><SourceFilename relativeToVRT="1">{name}</SourceFilename>'
             '<SourceProperties RasterXSize="8" RasterYSize="8" DataType="Byte" BlockXSize="8" BlockYSize="8"/>'
             '<SrcRect xOff="0" yOff="0" xSize="8" ySize="8"/>'
             f'<DstRect xOff="{column}" yOff="{row}" xSize="{size}" ySize="{size}"/></SimpleSource>'
             for name, column, row, size in sources)
    Path(path).write_text(f'<VRTDataset rasterXSize="{side}" rasterYSize="{side}"><SRS>EPSG:32632</SRS>'
                          f'<GeoTransform>480000, 1, 0, 5000000, 0, -1</GeoTransform>'
                          f'<VRTRasterBand dataType="Byte" band="1">{"".join(parts)}</VRTRasterBand></VRTDataset>')


def write_vast_terrain(rise=0, *others):
    """Terraces that are 5 km wide."""
    geo("terraces.tif", np.arange(64).reshape(8, 8) + rise, dtype="u1")
    write_vrt("vast.vrt", VAST, ("terraces.tif", 0, 0, VAST), *others)
    script("vast.json", terrain={"heightmap": "vast.vrt", "cell_size": 1}, image=IMAGE, appearance={"style": "plain"},
           camera={"position": {"x": 9980, "z": 2000, "above_ground": 30}, "pitch": -70, "clearance": 30},
           steps=[{"strafe": 60, "frames": 3}])


def write_vast_files():
    write_vast_terrain()
    file = gdal.GetDriverByName("GTiff").Create("stepped.tif", VAST, VAST, 1, gdal.GDT_Byte,
                                                ["TILED=YES", "SPARSE_OK=YES"])
    file.SetGeoTransform(UTM)
    file.BuildOverviews("NONE", [128])


def paged_is_like_loaded():
    geo("peak.tif", peak(160, 140, 126, 70))  # across the join of two pages
    script("scene.json", terrain={"heightmap": "peak.tif"}, image=IMAGE | {"lod": 0.1},
           appearance={"sun": {"azimuth": 90, "elevation": 30}, "haze": 0},
           camera={"position": {"x": 3450, "z": 2070, "above_ground": 1200}, "pitch": -90, "clearance": 1100},
           steps=[{"strafe": 700, "frames": 8}])
    paged = "--set", "terrain.paged=true"
    poses = output_of("poses", "scene.json", *paged)
    assert poses == output_of("poses", "scene.json")
    assert max(json.loads(line)["position"][1] for line in poses.splitlines()) > 1500
    loaded, in_parts = (picture("scene.json", "--frames", 0, *options) for options in ((), paged))
    assert np.abs(in_parts - loaded).mean() < 3
    shadow, sunlit = in_parts[15:17, 18:24].mean(), in_parts[2:6, 18:24].mean()
    assert shadow < 0.8 * sunlit, (shadow, sunlit)


def batches_read_in_parts():
    write_vast_terrain()
    assert json.loads(output_of("poses", "vast.json").splitlines()[-1])["position"][1] >= 58 + 30
    output_of("render", "vast.json", "--shard", "0/2", "-o", "frames")
    kept = {path: path.stat().st_mtime_ns for path in Path("frames").glob("*.png")}
    output_of("render", "vast.json", "--resume", "-o", "frames")
    assert len(kept) == 2 and all(path.stat().st_mtime_ns == time for path, time in kept.items())
    last = sorted(Path("frames").glob("*.png"))[3]
    assert (picture("vast.json", "--frames", 3, "--memory", "1M") == load(last)).all()

    write_vast_terrain(rise=np.eye(8))  # nowhere near the flight
    assert overfly("render", "vast.json", "--verify", "-o", "frames").returncode == 1
    write_vast_terrain(0, ("lost.tif", 9800, VAST - 2020, 400))
    damaged = overfly("render", "vast.json", "--frames", 0, "-o", "view.png")
    assert damaged.returncode == 2 and "lost.tif" in damaged.stderr, damaged.stderr


def write_strip_of_imagery(blue):
    """20,000 x 64 pixels of 6 cm, in red and green stripes that are 4 wide. Its overviews are blue, to tell."""
    stripes = np.tile(np.arange(20000) // 4 % 2 * 255, (64, 1))
    geo("ortho.tif", [stripes, 255 - stripes, 0 * stripes], (500000, 0.06, 0, 4999700, 0, -0.06), dtype="u1",
        options=["TILED=YES", "COMPRESS=DEFLATE"])
    file = gdal.Open("ortho.tif", gdal.GA_Update)
    file.BuildOverviews("NONE", [8])
    for band, value in enumerate((0, 0, blue), 1):
        file.GetRasterBand(band).GetOverview(0).Fill(value)


def imagery_is_read_in_parts():
    geo("slope.tif", 100 + np.add.outer(np.arange(20), np.arange(40)))
    write_strip_of_imagery(blue=255)
    gdal.Translate("part.tif", "ortho.tif", srcWin=[16200, 0, 400, 64])
    script("scene.json", terrain={"heightmap": "slope.tif"}, image=IMAGE, appearance={"haze": 0},
           camera={"position": {"easting": 500000 + 16384 * 0.06, "northing": 4999698, "above_ground": 1},
                   "pitch": -90},
           steps=[{"walk": -24, "frames": 1}])
    output_of("render", "scene.json", "--texture", "ortho.tif", "-o", "frames")
    near, far = (load(path) for path in sorted(Path("frames").glob("*.png")))
    assert np.abs(near - picture("scene.json", "--texture", "part.tif", "--frames", 0)).mean() < 6
    assert (near[..., 0] - near[..., 1]).max() > 100 and (near[..., 1] - near[..., 0]).max() > 100
    assert far[16, 24, 2] > far[16, 24, :2].max() + 50
    starved = picture("scene.json", "--texture", "ortho.tif", "--frames", 1, "--memory", "1M", "--threads", 1)
    assert (starved == far).all()
    write_strip_of_imagery(blue=100)
    assert overfly("render", "scene.json", "--texture", "ortho.tif", "--verify", "-o", "frames").returncode == 1


def long_load_shows_progress():
    """The load would take seconds, and is not waited for."""
    script("slow.json", terrain={"generate": {"size": 8193}})
    ours, theirs = pty.openpty()
    process = subprocess.Popen([os.environ["OVERFLY"], "info", "slow.json", "--threads", "1"], stderr=theirs)
    os.close(theirs)
    shown = b""
    try:
        while b"so far" not in shown:
            shown += os.read(ours, 1000)
    finally:
        process.kill()
    assert b"\r" in shown and b"ing the terrain" in shown, shown


if __name__ == "__main__":
    by_name.call(globals())
