"""Checks for starter.bats."""
import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
from PIL import Image

from fixtures import read_pfm
from geo_fixtures import SECOND, geo

SIDE = 65
X, Y = np.meshgrid(np.linspace(-1, 1, SIDE), np.linspace(-1, 1, SIDE))
RADIUS = np.hypot(X, Y)
HILLS = 300 + 120 * np.sin(7 * X) * np.cos(5 * Y)


def overfly(*arguments):
    done = subprocess.run([os.environ["OVERFLY"], *arguments], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done


def place(heights, lat=46, lon=8, step=3 * SECOND, crs="EPSG:4326"):
    geo("dem.tif", heights, (lon, step, 0, lat, 0, -step), crs)
    return "dem.tif"


def unplaced(heights):
    np.asarray(heights, "f4").tofile("dem.r32")
    return "dem.r32", "--set", f"terrain.raw.size={list(heights.shape[::-1])}", "--set", "terrain.cell_size=90"


def starter(*arguments):
    return json.loads(overfly("init", *arguments).stdout)


def settings(*assignments):
    return [word for assignment in assignments for word in ("--set", assignment)]


def palettes_suit_places():
    for lat, lon, name in (36.2, -112.2, "desert"), (44, -71, "temperate"), (1, 114, "tropical"), (78, 16, "arctic"):
        assert starter(place(HILLS, lat, lon))["appearance"]["palette"]["name"] == name
    assert starter(place(HILLS * 10, 36.6, 360 - 117.9))["appearance"]["palette"]["name"] == "alpine"
    assert starter(place(HILLS + 6000, -24, -68))["appearance"]["palette"]["snow_line"] == 5900
    mars = starter(place(HILLS - 300, crs="+proj=longlat +R=3396190"))["appearance"]
    assert mars["palette"]["name"] == "barren" and not {"water", "clouds"} & set(mars)


def seas_are_found():
    def has_sea(*where):
        return starter(place(*where))["appearance"].get("water", {}).get("level") == 0

    slope = 200 * X + 60
    assert has_sea(np.maximum(slope, 0))
    assert has_sea(slope)
    assert has_sea(np.where(slope > 0, slope, np.nan))
    death_valley = starter(place(np.maximum(slope, -84), 36.3, -116.9))["appearance"]
    assert "water" not in death_valley and death_valley["lakes"] is False
    assert not has_sea(np.round(4 * X), 52.5, 5.5), "a polder"
    assert not has_sea(np.where(RADIUS < 0.9, HILLS, 0)), "a collar"


def gaps_are_filled():
    gaps = np.where(np.hypot(X - 1, Y) < 0.3, np.nan, HILLS)
    source = unplaced(gaps)
    written = starter(*source)
    assert written["terrain"]["voids"] == "fill"
    Path("flight.json").write_text(json.dumps(written))
    small = "--size", "32x18", "--frames", "90", "--passes", "depth"
    overfly("render", *source, *small, "-o", "file.png")
    overfly("render", "flight.json", *small, "-o", "script.png")
    assert np.array_equal(read_pfm("file_depth.pfm"), read_pfm("script_depth.pfm"))

    def warns(rule):
        return "left open" in overfly("render", "flight.json", *small, *settings(f"terrain.voids={rule}")).stderr

    assert warns("auto") and not warns("open") and not warns("fill")
    assert starter(*unplaced(np.where(RADIUS < 0.9, HILLS, np.nan)))["terrain"]["voids"] == "open"


def a_runaway_fill_is_named():
    source = unplaced(np.where(X + Y > 1.55, np.nan, HILLS + 300 * X))

    def warnings(*keys):
        return " ".join(json.loads(overfly("info", "--json", *source, *settings(*keys)).stdout)["warnings"])

    assert "hold_corners" in warnings("terrain.voids=fill")
    assert warnings("terrain.voids=fill", "terrain.hold_corners=true") == ""
    assert starter(*source)["terrain"]["hold_corners"] is True


def terrain_fills_the_frame():
    shapes = {"volcano": 500 + 1500 * np.exp(-4 * RADIUS), "canyon": 2000 - 700 * np.exp(-30 * X * X), "hills": HILLS,
              "plain": HILLS / 50, "strip": np.tile(HILLS[:24], 4), "tiny": HILLS[:3, :3]}
    for name, heights in shapes.items():
        for size in "32x18", "18x32":
            done = overfly("render", *unplaced(heights), "--size", size, "--every", "45", "--passes", "depth")
            assert "underground" not in done.stderr, name
            for path in Path("frames").glob("depth_*.pfm"):
                ground = np.isfinite(read_pfm(path))
                assert ground.mean() > 0.5, (name, size, path, ground.mean())
                assert not ground[0].any(), (name, size, path)


def camera_is_clear():
    source = unplaced(500 + 1500 * np.exp(-40 * (RADIUS - 0.85) ** 2))  # a crater's wall, where the orbit would be
    written = starter(*source)
    assert overfly("poses", *source).stdout == overfly("poses", *source, *settings("camera.clearance=50")).stdout
    assert written["camera"]["position"][1] < written["appearance"]["clouds"]["base"]
    assert abs((written["appearance"]["sun"]["azimuth"] - written["camera"]["yaw"]) % 180 - 90) < 30
    overfly("render", *source, "--size", "32x18", "-o", "view.png")
    red, _, blue = np.asarray(Image.open("view.png"), float)[0].mean(axis=0)
    assert blue > red, "the top of the picture is sky"


def user_wins():
    coast = place(np.maximum(200 * X + 60, 0), 24, 15)
    done = overfly("init", coast)
    assert "chose the desert palette, a sea" in done.stderr
    assert "the desert palette, for the Sahara" in json.loads(overfly("info", "--json", coast).stdout)["assumed"]

    own = starter(coast, *settings("appearance.palette.name=alpine", "appearance.water.clarity=5", "camera.yaw=90",
                                   "appearance.clouds=null", "appearance.sun.azimuth=10"))
    look, camera = own["appearance"], own["camera"]
    assert look["palette"] == {"name": "alpine"} and look["clouds"] is None and look["sun"]["azimuth"] == 10
    assert look["water"]["level"] == 0 and look["water"]["clarity"] == 5
    x, _, z = np.subtract(own["steps"][0]["around"], camera["position"])
    assert camera["yaw"] == 90 and x > 0 and z == 0

    done = overfly("init", coast, "--quiet", *settings("appearance.style=plain", "camera.position.lat=23.98",
                                                       "camera.position.lon=15.02", "camera.position.altitude=900"))
    assert done.stderr == "", done.stderr
    assert "around" not in json.loads(done.stdout)["steps"][0]


if __name__ == "__main__":
    for check in sys.argv[1:]:
        globals()[check]()
