"""Fixtures and checks for manual.bats."""
import json
import os
import re
import subprocess
from pathlib import Path

import numpy as np

import by_name
from fixtures import hills, load, save, script
from geo_fixtures import geo
from schema_keys import all_keys

DOCS = Path(__file__).parents[2] / "docs"
# By the start of a key's path; the first that fits.
PAGES = {"appearance.layers.": "maps.md", "camera.intrinsics.": "cameras.md", "camera.view_": "cameras.md",
         "camera.projection": "cameras.md", "camera.fov_x": "cameras.md",
         "appearance.labels.": "words.md", "appearance.captions.": "words.md", "appearance.insets.": "words.md",
         "step.appearance.": "film.md", "terrain.": "terrain.md", "appearance.": "appearance.md",
         "camera.": "flight.md", "steps.": "flight.md", "step.": "flight.md", "": "script.md"}


def code_in_tables(page):
    """The words in backquotes in a page's tables. A mention in passing documents nothing."""
    rows = "\n".join(line for line in page.read_text().splitlines() if line.startswith("|"))
    return {word for code in re.findall(r"`([^`]+)`", rows) for word in re.findall(r"[\w$-]+", code)}


def keys_in_inline_json(page):
    return set(re.findall(r'"([\w$]+)":', " ".join(re.findall(r"`(\{[^`\n]+\})`", page.read_text()))))


def every_key_is_defined_on_its_page():
    keys = all_keys()
    assert len(keys) > 100
    for key in keys:
        page = DOCS / next(page for start, page in PAGES.items() if key.startswith(start))
        assert key.split(".")[-1] in code_in_tables(page) | keys_in_inline_json(page), f"{key} is not in {page.name}"


def every_option_is_in_a_table():
    options = set(re.findall(r"--[a-z-]+", subprocess.check_output([os.environ["OVERFLY"], "--help"], text=True)))
    assert len(options) > 30
    missing = options.difference(*map(code_in_tables, DOCS.glob("*.md")))
    assert not missing, missing


def files_of_the_examples():
    place = 500000, 30, 0, 5200000, 0, -30
    geo("dem.tif", 300 * hills(40, 40), place)
    geo("slope.tif", 60 * hills(40, 40), place)


def recipes(language):
    section = (DOCS / "batch.md").read_text().split("## Recipes")[1].split("## Clusters")[0]
    return "".join(re.findall(rf"```{language}\n(.*?)```", section, re.S))


def print_shell_recipes():
    print(recipes("sh"))


def slope_scene():
    """Up is east."""
    save("slope.png", np.tile(np.arange(30) * 2000, (30, 1)))
    script("flight.json", terrain={"heightmap": "slope.png", "height_scale": 0.0005}, image={"width": 32, "height": 18},
           camera={"position": [15, 30, 15], "pitch": -80})


def python_recipe_finds_the_slope():
    results = {}
    exec(recipes("python"), results)
    points, normals = results["points"], results["normals"]
    on_top = normals[:, 2] > 0.5
    assert on_top.sum() > 200 and np.allclose(points[on_top, 2], points[on_top, 0], atol=0.01)
    assert np.allclose(normals[on_top], [-0.707, 0, 0.707], atol=0.01)


def nerfstudio_would_find_the_slope():
    """As it reads a data set: depth is along the camera's -z, and only that above 0 counts."""
    transforms = json.loads(Path("nerf/transforms.json").read_text())
    [frame] = transforms["frames"]
    depth = np.load(Path("nerf", frame["depth_file_path"]))
    assert depth.shape == load(Path("nerf", frame["file_path"])).shape[:2] == (transforms["h"], transforms["w"])
    assert np.isfinite(depth).all() and (depth == 0).any()
    y, x = np.nonzero(depth > 0)
    right, above = (x + 0.5 - transforms["cx"]) / frame["fl_x"], (transforms["cy"] - y - 0.5) / frame["fl_y"]
    rays = [right, above, -np.ones(len(x))]
    east, _, up, _ = np.array(frame["transform_matrix"]) @ [*(rays * depth[y, x]), np.ones(len(x))]
    assert len(x) > 200 and np.isclose(up, east, atol=0.01).mean() > 0.95  # the rest is the block's walls


if __name__ == "__main__":
    by_name.call(globals())
