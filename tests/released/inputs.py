"""The tiny terrains, tracks and pictures that the corpus's scripts name."""
import json
import shutil
from pathlib import Path

import numpy as np
from PIL import Image

from fixtures import hills, save
from geo_fixtures import SECOND, geo, geojson, gpx, lon_lat

FONT = Path(__file__).parents[2] / "scenes/checks/inputs/keypad.ttf"
COLUMNS, ROWS = 33, 25


def with_voids(samples, void):
    """One void is enclosed, and one reaches the edge."""
    samples = samples.copy()
    samples[10:14, 12:17] = samples[20:, :5] = void
    return samples


def colours(values):
    values = values.astype(int)
    return np.dstack([values >> 16, values >> 8 & 255, values & 255])


def write_terrains():
    ground = hills(COLUMNS, ROWS)
    metres = 900 + 300 * ground
    save("hills.png", ground * 65535)
    save("voids.png", with_voids(1 + ground * 60000, 0))
    save("terrain_rgb.png", colours((metres + 10000) * 10), np.uint8)
    save("terrarium.png", colours((metres + 32768) * 256), np.uint8)
    Path("hills.pgm").write_bytes(b"P5\n%d %d\n255\n" % (COLUMNS, ROWS) + (ground * 255).astype("u1").tobytes())
    (ground * 65535).astype(">u2").tofile("big_endian.raw")
    (hills(ROWS, ROWS) * 65535).astype("<u2").tofile("square.r16")
    (900 + 300 * hills(ROWS, ROWS)).astype("<f4").tofile("square.r32")
    geo("utm.tif", metres)
    geo("utm_voids.tif", with_voids(metres, -9999), dtype="i2", nodata=-9999)
    geo("degrees.tif", metres, (8, SECOND, 0, 46, 0, -SECOND), "EPSG:4326", dtype="i2")
    geo("feet.tif", 3 * metres, crs=None, dtype="i2")


def write_all():
    """Into the working folder."""
    write_terrains()
    Image.fromarray((255 * np.dstack([hills(16, 12), hills(12, 16).T, hills(16, 12)[::-1]])).astype("u1")).save(
        "picture.png")
    way = [(100 + 760 * t, 120 + 450 * t + 70 * np.sin(9 * t)) for t in np.linspace(0, 1, 24)]
    geojson("way.geojson", np.round(way, 1).tolist())
    points = [lon_lat(500015 + x, 4999265 + z) for x, z in way]
    gpx("hike.gpx", points[:12], points[12:])
    poses = [{"position": [300, 500, -200], "yaw": 15, "pitch": -35},
             {"position": [900, 450, 100], "look": [-2, -1.5, 1], "up": [0.1, 1, 0], "fov_y": 60, "name": "listed"},
             {"position": [500, 600, 900], "look": [0, -1, -1], "roll": 12}]
    Path("poses.jsonl").write_text("".join(json.dumps(pose) + "\n" for pose in poses))
    shutil.copy(FONT, "font.ttf")
