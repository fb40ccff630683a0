"""Checks for trees.bats."""
import json
import os
import subprocess
from pathlib import Path

import numpy as np

import by_name
from fixtures import load, read_pfm, script

SKY, WATER, TREE = 0, 2, 3
SIDE, CELL = 33, 10
EXTENT = (SIDE - 1) * CELL
LOOK = {"haze": 0, "palette": {"tree_line": 900, "snow_line": 2000}, "sun": {"azimuth": 180, "elevation": 50}}
FROM_ABOVE = {"position": [EXTENT / 2, 3000, EXTENT / 2], "pitch": -90, "fov_y": 7}


def write_slope(camera, size, **sections):
    """It rises to the north, from 0 to 80."""
    np.linspace(80, 0, SIDE)[:, None].repeat(SIDE, 1).astype("<f4").tofile("slope.r32")
    terrain = {"heightmap": "slope.r32", "raw": {"size": [SIDE, SIDE]}, "cell_size": CELL, "height_scale": 1}
    script("scene.json", terrain=terrain, image={"width": size[0], "height": size[1]}, camera=camera, appearance=LOOK,
           **sections)


def overfly(passes, output, *options, **keys):
    """A key's name has __ for its dots."""
    sets = [f"--set={key.replace('__', '.')}={json.dumps(value)}" for key, value in keys.items()]
    subprocess.run([os.environ["OVERFLY"], "render", "scene.json", "--passes", passes, "-o", output, "-q", *options,
                    *sets], check=True)


def measure(**keys):
    overfly("depth,normal,class", "a.png", **keys)
    return read_pfm("a_depth.pfm"), load("a_normal.png"), load("a_class.png")


def trees_stand():
    write_slope({"position": [EXTENT / 2, 70, 0], "pitch": 2, "fov_y": 20}, (120, 68))
    no_depth, no_normal, no_classes = measure(appearance__edge="block", appearance__trees=0)
    depth, normal, classes = measure(appearance__edge="block")
    assert (depth == no_depth).all() and (normal == no_normal).all()
    assert ((classes == TREE) & (no_classes == SKY)).sum() > 200
    assert np.ptp((classes != SKY).argmax(axis=0)) > 6 and np.ptp((no_classes != SKY).argmax(axis=0)) == 0

    seen, normal, same = measure(appearance__edge="block", image__geometry="visible")
    trees = classes == TREE
    assert (same == classes).all() and (seen == depth)[~trees].all() and (seen < depth)[trees].mean() > 0.9
    assert np.allclose(np.linalg.norm(normal[trees] / 127.5 - 1, axis=1), 1, atol=0.02)
    assert normal[trees].std(axis=0)[0] > 10


def trees_keep_to_their_ground():
    write_slope(FROM_ABOVE | {"fov_y": 9}, (400, 400))  # the terrain is from pixel 62 to 338
    _, _, classes = measure(appearance__water=30, appearance__edge="block")
    assert (classes[70:220, 70:330] == TREE).mean() > 0.2 and (classes[250:330, 70:330] == WATER).all()
    assert not (classes[:, :45] == TREE).any() and not (classes[:, -45:] == TREE).any()

    stands = measure(image__geometry="visible")[0] < measure(image__geometry="visible", appearance__trees=0)[0]
    inside, beyond = stands[70:330, 65:100].mean(), stands[70:330, 25:60].mean()
    assert inside > 0.2 and beyond > inside / 2, (inside, beyond)

    _, _, classes = measure(appearance__palette__tree_line=-2000, appearance__trees=2)
    assert not (classes == TREE).any()


def undergrowth_stands():
    """Up the slope from knee height, where the ground's own skyline is straight."""
    write_slope({"position": {"x": EXTENT / 2, "z": 280, "above_ground": 0.6}, "pitch": 13, "fov_y": 20}, (320, 120))
    bare = {"appearance__trees": 0, "appearance__edge": "block"}

    def colors(*options, **keys):
        overfly("color,class", "a.png", *options, **bare, **keys)
        return load("a.png").astype(int), load("a_class.png") == SKY

    for palette in {"tree_line": -100, "snow_line": 2000}, {"name": "barren"}:
        flat, is_sky = colors(appearance__palette=palette, appearance__detail=0)
        view, same_sky = colors("--threads", "1", appearance__palette=palette)
        assert (is_sky == same_sky).all()
        assert (np.abs(view - flat).max(axis=2) > 20)[is_sky].sum() > 10, palette
        assert (colors("--threads", "7", "--memory", "1M", appearance__palette=palette)[0] == view).all()


def trees_are_fixed():
    """From far above, a step to the east slides the picture by whole pixels."""
    write_slope(FROM_ABOVE | {"fov_y": 1}, (100, 100))
    pixel = 2 * np.tan(np.radians(0.5)) * (3000 - 55) / 100
    here = measure()[2] == TREE
    there = measure(camera__position=[EXTENT / 2 + 20 * pixel, 3000, EXTENT / 2])[2] == TREE
    assert 0.2 < here.mean() < 0.95 and (here[:, 20:] == there[:, :-20]).mean() > 0.95

    overfly("color", "shaded.png")
    overfly("color", "open.png", appearance__shadows=False)
    assert load("shaded.png")[~here].mean() < 0.9 * load("open.png")[~here].mean()


def tracks_show():
    write_slope({"position": [EXTENT / 2, 90, 0], "pitch": -15}, (96, 54))
    script("way.geojson", type="LineString", coordinates=[[EXTENT / 2, 20], [EXTENT / 2, EXTENT]])
    track = {"file": "way.geojson", "color": "#ff00ff", "width": 40}
    drawn = []
    for density in 0, 2:
        overfly("color", "a.png", appearance__tracks=[track], appearance__trees=density)
        drawn.append((load("a.png") == (255, 0, 255)).all(axis=2))
    assert drawn[0].sum() > 30 and (drawn[1] >= drawn[0]).all()


def camera_is_clear():
    write_slope({"position": [EXTENT / 2, 56, EXTENT / 2], "yaw": 90}, (32, 18), steps=[{"walk": 40, "frames": 7}])
    for threads in "1", "3":
        overfly("depth,class", threads, "--threads", threads, image__geometry="visible", appearance__trees=2)
    depths = np.array([read_pfm(path) for path in sorted(Path("1").glob("*.pfm"))])
    assert (depths == [read_pfm(path) for path in sorted(Path("3").glob("*.pfm"))]).all()
    assert len(depths) == 8 and depths.min() < 30 and np.median(depths, axis=(1, 2)).min() > 10


if __name__ == "__main__":
    by_name.call(globals())
