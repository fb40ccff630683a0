"""Checks for lod.bats."""
import os
import subprocess

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

import by_name
from fixtures import read_pfm, script


def ground_seen(heights, camera, lod):
    """Paged, unless lod is 0."""
    heights.astype("<f4").tofile("ground.r32")
    terrain = {"heightmap": "ground.r32", "raw": {"size": heights.shape}, "cell_size": 1, "height_scale": 1,
               "paged": lod > 0}
    script("scene.json", terrain=terrain, image={"width": 320, "height": 160, "lod": lod}, camera=camera,
           appearance={"style": "plain"})
    subprocess.check_call([os.environ["OVERFLY"], "render", "scene.json", "--passes", "depth", "-o", "a.png", "-q"])
    return np.isfinite(read_pfm("a_depth.pfm"))


def paged_hems_keep_to_cracks():
    plain, low = np.zeros((513, 513)), {"position": [200, 25, -500], "pitch": -2, "fov_y": 5}
    exact = ground_seen(plain, low, 0)
    assert exact.any() and not (ground_seen(plain, low, 8) & ~exact).any()

    row, column = np.mgrid[:513, :513]
    rough = 6 * np.sin(row / 9) * np.cos(column / 7) * (column / 512) ** 2
    for x, z in (-100, -150), (650, 600), (600, -100):
        camera = {"position": [x, 200, z], "look_at": [256, 0, 256], "fov_y": 30}
        inland = sliding_window_view(ground_seen(rough, camera, 0), (7, 7)).all(axis=(2, 3))
        assert inland.sum() > 9999 and ground_seen(rough, camera, 2)[3:-3, 3:-3][inland].all(), camera


if __name__ == "__main__":
    by_name.call(globals())
