"""Small inputs, and what the command makes of them."""
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

ROOT = Path(__file__).parents[2]
ALL_PASSES = ("color", "depth", "normal", "class")
SIZE = (48, 30)
CORNER, CELL = (590000, 5190000), 30.5
SCRIPT = {"terrain": {"generate": {"size": 33}},
          "image": {"width": SIZE[0], "height": SIZE[1]},
          "appearance": {"sun": {"azimuth": 200.5, "elevation": 25}, "water": 500},
          "camera": {"position": [15000, 5000, -2000], "pitch": -15.5},
          "steps": [{"walk": 4000, "yaw": 20, "frames": 8, "name": "turned"}]}
LONG_SCRIPT = SCRIPT | {"steps": [{"yaw": 360, "frames": 20000}]}
HILLS_SCRIPT = {"terrain": {"cell_size": 30}, "image": SCRIPT["image"]}


def hills():
    """Whole numbers that fit every dtype, with no symmetry."""
    row, column = np.mgrid[:24, :31]
    return np.round(50 + 30 * np.sin(row / 4) * np.cos(column / 6) + column).astype(np.float32)


def write_json(name, value):
    Path(name).write_text(json.dumps(value))
    return name


def write_geotiff(name, values, crs="EPSG:32610", corner=CORNER, cell=CELL, nodata=None, **of_band):
    """`cell` is one size or two. `of_band` sets what rasterio has for each band, such as `units`."""
    import rasterio  # not before a test wants GDAL in its process
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    bands = values.reshape(-1, *values.shape[-2:])
    across, down = np.broadcast_to(cell, 2)
    with rasterio.open(name, "w", driver="GTiff", height=bands.shape[1], width=bands.shape[2], count=len(bands),
                       dtype=values.dtype, crs=crs, nodata=nodata,
                       transform=rasterio.Affine(across, 0, corner[0], 0, -down, corner[1])) as file:
        file.write(bands)
        for attribute, value in of_band.items():
            setattr(file, attribute, [value])
    return name


def command(*arguments, status=0):
    result = subprocess.run([os.environ["OVERFLY"], *map(str, arguments)], capture_output=True, text=True)
    assert result.returncode == status, result.stderr
    return result


def read_pfm(path):
    _, size, _, values = path.read_bytes().split(b"\n", 3)
    width, height = map(int, size.split())
    return np.frombuffer(values, "<f4").reshape(height, width)[::-1]


def read_png(file):
    with Image.open(file) as image:
        return np.asarray(image)


def command_passes(scene, number=0, *options):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        command("render", scene, "--frames", number, "--passes", ",".join(ALL_PASSES), "-o", folder / "a.png", *options)
        return {"color": read_png(folder / "a.png"), "depth": read_pfm(folder / "a_depth.pfm"),
                "normal": read_png(folder / "a_normal.png"), "class": read_png(folder / "a_class.png")}


def pass_of(frame, name):
    return getattr(frame, "classes" if name == "class" else name)


def passes_of(frame):
    return {name: pass_of(frame, name) for name in ALL_PASSES}


def draw(scene, number=0, **options):
    return passes_of(scene.render(number, passes=ALL_PASSES, **options))


def assert_same(actual, expected):
    assert np.isfinite(expected["depth"]).mean() > 0.05, "it shows hardly any ground"
    for name in ALL_PASSES:
        np.testing.assert_array_equal(actual[name], expected[name], err_msg=name, strict=True)


def thread_count():
    return len(os.listdir("/proc/self/task"))


def run_program(name, **environment):
    """Runs a function of programs.py in a new process, which must succeed in silence."""
    result = subprocess.run([sys.executable, Path(__file__).with_name("programs.py"), name], capture_output=True,
                            text=True, env=os.environ | environment, timeout=300)
    assert (result.returncode, result.stdout + result.stderr) == (0, "")
