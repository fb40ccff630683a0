"""Checks for classes.bats."""
import json
import os
import subprocess
from collections import namedtuple

import numpy as np
from PIL import Image

import by_name
from fixtures import load, read_pfm, script
from geo_fixtures import geo

SKY, GROUND, WATER, TREE, ROCK, SNOW, CLOUD, MADE_UP = range(8)
Frame = namedtuple("Frame", "color depth normal classes")


def render(**keys):
    """A key's name has __ for its dots."""
    options = [f"--set={key.replace('__', '.')}={json.dumps(value)}" for key, value in keys.items()]
    subprocess.check_call([os.environ["OVERFLY"], "render", "scene.json", "--passes", "color,depth,normal,class",
                           "-o", "a.png", "-q", *options])
    assert Image.open("a_class.png").mode == "L"
    return Frame(load("a.png"), read_pfm("a_depth.pfm"), load("a_normal.png"), load("a_class.png"))


def found(frame):
    return set(np.unique(frame.classes))


def colors_agree(frame):
    red, green, blue = np.moveaxis(frame.color, 2, 0)
    looks = {SKY: blue > red, WATER: red > green + 20, TREE: (green > blue) & (green < 130), SNOW: blue > 150,
             ROCK: (red >= green - 5) & (red < green + 30) & (blue < 190)}
    for number, agrees in looks.items():
        lanes = frame.classes == number
        assert lanes.sum() > 20 and agrees[lanes].mean() > 0.9, (number, lanes.sum(), agrees[lanes].mean())


def geometry_agrees(bare, seen):
    assert (bare.color == seen.color).all() and (bare.classes == seen.classes).all()
    assert (np.isinf(seen.depth) == (seen.classes == SKY)).all()
    real = np.isin(seen.classes, (GROUND, ROCK, SNOW))
    assert (seen.depth == bare.depth)[real].mean() > 0.999 and (seen.normal == bare.normal)[real].mean() > 0.999
    made_up = seen.classes == MADE_UP
    assert made_up.sum() > 100 and (seen.depth < bare.depth)[made_up].all()
    assert np.allclose(np.linalg.norm(seen.normal[made_up] / 127.5 - 1, axis=1), 1, atol=0.02)
    assert seen.normal[made_up].std(axis=0)[0] > 3


def classes_agree():
    script("scene.json", terrain={"generate": {"size": 129}}, image={"width": 161, "height": 90, "samples": 1},
           camera={"position": [15000, 4500, 3000], "pitch": -17},
           appearance={"haze": 0, "shadows": False, "sun": {"azimuth": 180, "elevation": 55},
                       "palette": {"tree_line": 1300, "snow_line": 1900},
                       "water": {"level": 300, "color": "#ff0000", "clarity": 0.01}})
    usual = render()
    colors_agree(usual)
    geometry_agrees(usual, render(image__geometry="visible"))
    dusk = render(image__samples=4, appearance__sun={"elevation": 3}, appearance__haze=9)
    assert (dusk.classes == usual.classes).all()

    block = render(appearance__edge="block", appearance__palette="atlas", camera__position=[15000, 4500, -7000])
    assert found(block) == {SKY, GROUND, WATER, MADE_UP} and (block.normal[block.classes == MADE_UP][:, 2] == 0).all()
    plain = render(appearance={"style": "plain"}, image__geometry="visible")
    assert (plain.classes == np.isfinite(plain.depth)).all() and found(plain) == {SKY, GROUND}


def trees_are_seen():
    """Over a wooded slope with a lake in it, toward made-up country."""
    row, column = np.mgrid[:65, :65]
    heights = 500 + np.maximum(np.hypot(column - 32, row - 40) - 6, 0) * (2 + np.sin(column / 3) / 2)
    geo("lake.tif", heights, (500000, 30, 0, 5000000, 0, -30))
    script("scene.json", terrain={"heightmap": "lake.tif"}, image={"width": 160, "height": 90, "samples": 1},
           camera={"position": [960, 590, 350], "pitch": -10, "fov_y": 40},
           appearance={"palette": {"name": "temperate", "tree_line": 3000, "snow_line": 4000}, "clouds": 0.6})
    bare, seen, felled = render(), render(image__geometry="visible"), render(appearance__trees=0)
    assert found(seen) >= {SKY, WATER, TREE, CLOUD, MADE_UP}
    assert (bare.depth == felled.depth).all() and (bare.normal == felled.normal).all()
    assert (bare.classes == seen.classes).all() and (seen.depth <= bare.depth).all()

    stands = (seen.depth < bare.depth) & np.isfinite(bare.depth)
    assert stands.sum() > 500 and (seen.classes[stands] == TREE).all()
    assert np.allclose(np.linalg.norm(seen.normal[stands] / 127.5 - 1, axis=1), 1, atol=0.02)
    assert seen.normal[stands][:, 1].mean() < bare.normal[stands][:, 1].mean() - 10  # crowns are steep


if __name__ == "__main__":
    by_name.call(globals())
