"""Running the program on a script that a test makes up."""
import json
import os
import subprocess

import numpy as np

from fixtures import script


def overfly(*arguments, status=0):
    result = subprocess.run([os.environ["OVERFLY"], *map(str, arguments)], capture_output=True)
    result.stderr = result.stderr.decode(errors="replace")
    assert result.returncode == status, result.stderr
    return result


def frames_of(scene, *options):
    """As an array of frames, rows, columns and channels."""
    script("scene.json", **scene)
    stream = overfly("render", "scene.json", "-o", "-", *options).stdout
    _, size, _, _ = stream.split(b"\n", 3)
    width, height = map(int, size.split())
    length = len(b"P6\n%s\n255\n" % size) + 3 * width * height
    frames = np.frombuffer(stream, np.uint8).reshape(-1, length)[:, -3 * width * height:]
    return frames.reshape(-1, height, width, 3).astype(int)


def poses_of(scene, *options):
    script("scene.json", **scene)
    return [json.loads(line) for line in overfly("poses", "scene.json", *options).stdout.splitlines()]


def complaints_of(scene, status=0):
    script("scene.json", **scene)
    return overfly("info", "scene.json", status=status).stderr


def seen_at(pose, point):
    """From -1 to 1 across the picture, and up it."""
    x, y, _, w = np.array([*point, 1]) @ pose["view_projection"]
    assert w > 0
    return np.array([x, y]) / w
