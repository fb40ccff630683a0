#!/usr/bin/python3
"""agree.py OVERFLY OPENGL SCENE checks every frame's pose and pixels against the reference.

Two frames agree when coverage differs on at most 0.01% of the pixels, at most 0.02% are off by more than 2 levels,
and at most 0.3% have depths more than 1e-3 apart. Eight pixels are always allowed.
"""
import json
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

import reference

LIMITS = {"coverage": 1e-4, "colour": 2e-4, "depth": 3e-3}


def read_pfm(path):
    _, size, _, samples = Path(path).read_bytes().split(b"\n", 3)
    width, height = map(int, size.split())
    return np.frombuffer(samples, "<f4").reshape(height, width)[::-1]


def check_poses(overfly, scene):
    expected = reference.poses(json.loads(Path(scene).read_text()))
    lines = subprocess.run([overfly, "poses", scene], check=True, capture_output=True).stdout.splitlines()
    actual = np.array([[json.loads(line)[key] for key in ("position", "right", "up", "look")] for line in lines])
    assert actual.shape == expected.shape, "the frame counts differ"
    flown = max(np.linalg.norm(np.diff(expected[:, 0], axis=0), axis=1).sum(), 1)
    assert np.abs(actual[:, 0] - expected[:, 0]).max() <= 1e-6 * flown, "positions differ"
    assert np.abs(actual[:, 1:] - expected[:, 1:]).max() <= 1e-9, "axes differ"


def disagreement(color, depth, expected_color, expected_depth):
    both = np.isfinite(depth) & np.isfinite(expected_depth)
    return {"coverage": np.sum(np.isfinite(depth) != np.isfinite(expected_depth)),
            "colour": np.sum(np.abs(color.astype(int) - expected_color).max(axis=2) > 2),
            "depth": np.sum(np.abs(depth[both] / expected_depth[both] - 1) > 1e-3)}


def check_pixels(overfly, opengl, scene):
    worst, ground = dict.fromkeys(LIMITS, 0), 0
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([overfly, "render", scene, "-o", folder, "--passes", "color,depth", "--quiet"], check=True)
        for frame, expected in enumerate(reference.render(scene, opengl)):
            color = np.asarray(Image.open(f"{folder}/frame_{frame:06}.png"))
            depth = read_pfm(f"{folder}/depth_{frame:06}.pfm")
            ground += np.isfinite(depth).sum()
            for kind, count in disagreement(color, depth, *expected).items():
                assert count <= max(8, LIMITS[kind] * depth.size), f"frame {frame}: {kind} differs in {count} pixels"
                worst[kind] = max(worst[kind], count / depth.size)
    assert ground > 0, "the scene shows no ground, so it proves nothing"
    print(f"{Path(scene).name} agrees; worst frame:", ", ".join(f"{k} {100 * v:.4f}%" for k, v in worst.items()))


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    check_poses(sys.argv[1], sys.argv[3])
    check_pixels(*sys.argv[1:])
