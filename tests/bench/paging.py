"""A terrain that is far larger than memory, against a small one of the same ground."""
import json
import subprocess
import time
from collections import namedtuple

import numpy as np
from osgeo import gdal, osr

import scenes
from runs import NATURAL
from tables import at_most, row, same_bits, table

gdal.UseExceptions()
TILE, REPEATS, CELL = 4096 // scenes.SHRINK, 16, 10 * scenes.SHRINK
FRAMES = 4 if scenes.IS_SMOKE else 40
LONE_FRAMES = 0, FRAMES - 1
OPTIONS = *NATURAL, "--set", "image.lod=1", "--memory", "1G", "-o", "-", "-q"
Flight = namedtuple("Flight", "seconds_a_frame peak_bytes frames")


def write_geotiff(path, heights, overviews=()):
    file = gdal.GetDriverByName("GTiff").Create(str(path), *heights.shape, 1, gdal.GDT_Float32,
                                                ["TILED=YES", "COMPRESS=DEFLATE", "PREDICTOR=3", "ZLEVEL=1"])
    file.SetGeoTransform((0, CELL, 0, 0, 0, -CELL))
    file.SetProjection(osr.GetUserInputAsWKT('LOCAL_CS["flat", UNIT["metre", 1]]'))
    file.GetRasterBand(1).WriteArray(heights)
    if overviews:
        file.BuildOverviews("AVERAGE", list(overviews))


def write_mosaic(path, tile):
    def rectangle(name, column, row):
        return f'<{name} xOff="{column * TILE}" yOff="{row * TILE}" xSize="{TILE}" ySize="{TILE}"/>'
    sources = (f'<SimpleSource><SourceFilename relativeToVRT="1">{tile}</SourceFilename><SourceBand>1</SourceBand>'
               f'{rectangle("SrcRect", 0, 0)}{rectangle("DstRect", column, row)}</SimpleSource>'
               for row, column in np.ndindex(REPEATS, REPEATS))
    path.write_text(f'<VRTDataset rasterXSize="{REPEATS * TILE}" rasterYSize="{REPEATS * TILE}">'
                    f'<SRS>LOCAL_CS["flat", UNIT["metre", 1]]</SRS>'
                    f'<GeoTransform>0, {CELL}, 0, 0, 0, {-CELL}</GeoTransform>'
                    f'<VRTRasterBand dataType="Float32" band="1">{"".join(sources)}</VRTRasterBand></VRTDataset>')


def write_scenes(folder):
    """The tile is mirrored, so that its copies meet. The flights start over the south-west one, looking inward."""
    quarter = scenes.mountains(TILE // 2, 1) * scenes.RELIEF / 2
    tile = np.pad(quarter, (0, TILE // 2), "symmetric")
    write_geotiff(folder / "loaded.tif", np.pad(tile, (0, 1), "edge"))
    write_geotiff(folder / "bare.tif", tile)
    write_geotiff(folder / "stepped.tif", tile, overviews=(2, 4, 8, 16, 32))
    for name in "bare", "stepped":
        write_mosaic(folder / f"{name}.vrt", f"{name}.tif")
    for name, terrain in (("loaded", {"heightmap": "loaded.tif"}), ("bare", {"heightmap": "bare.vrt", "paged": True}),
                          ("stepped", {"heightmap": "stepped.vrt", "paged": True})):
        (folder / f"paging_{name}.json").write_text(json.dumps({
            "terrain": terrain, "image": {"width": scenes.WIDTH, "height": scenes.HEIGHT},
            "camera": scenes.LOW | {"position": [9000, 2200, 6000]},
            "steps": [{"walk": 2000, "climb": 480, "yaw": 27, "frames": FRAMES - 1}]}))


def fly(bench, scene, frame_size):
    """Keeps only the frames that are also drawn alone."""
    memory = bench.scratch / "memory"
    command = list(map(str, ("/usr/bin/time", "-f", "%M", "-o", memory, *bench.ours.command(scene, *OPTIONS))))
    arrivals, frames = [], []
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        while frame := process.stdout.read(frame_size):
            if len(arrivals) in LONE_FRAMES:
                frames.append(frame)
            arrivals.append(time.perf_counter())
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return Flight((arrivals[-1] - arrivals[0]) / (FRAMES - 1), 1024 * int(memory.read_text()), frames)


def measure(bench, scene):
    """The seconds to a first frame, the flight, and whether frames that are drawn alone are the flight's."""
    start = time.perf_counter()
    alone = [bench.ours.pixels(scene, *OPTIONS, "--frames", 0)]
    first = time.perf_counter() - start
    alone += [bench.ours.pixels(scene, *OPTIONS, "--frames", frame) for frame in LONE_FRAMES[1:]]
    flight = fly(bench, scene, len(alone[0]))
    return first, flight, alone == flight.frames


def larger_than_memory(bench):
    write_scenes(bench.work)
    table(f"A natural 1080p flight of {FRAMES} frames, with `lod` 1 and `--memory 1G`", "terrain", "first frame, s",
          "times 4097²'s", "later frames, ms", "times 4097²'s", "peak, GB", "frames alone")
    small_first, small, are_same = measure(bench, "paging_loaded")
    row("4097², loaded", small_first, "", 1000 * small.seconds_a_frame, "", small.peak_bytes / 1e9,
        same_bits("4097²: frames alone, against the flight's", are_same))
    for what, scene in ("65,536² with overviews", "paging_stepped"), ("65,536² without overviews", "paging_bare"):
        first, flight, are_same = measure(bench, scene)
        start, pace, peak = first / small_first, flight.seconds_a_frame / small.seconds_a_frame, flight.peak_bytes / 1e9
        row(what, first, f"{start:.1f}, " + at_most(f"{what}: the first frame, against 4097²'s", start, 20),
            1000 * flight.seconds_a_frame,
            f"{pace:.2f}, " + at_most(f"{what}: later frames, against 4097²'s", pace, 2),
            f"{peak:.2f}, " + at_most(f"{what}: peak GB", peak, 2),
            same_bits(f"{what}: frames alone, against the flight's", are_same))
