"""Where Blender has the summit of a cone, against our matrices, and the highest point of our depth pass."""
import json
import subprocess
from pathlib import Path

import numpy as np

from fixtures import read_pfm, save
from runs import overfly, poses_of, seen_at

SUMMIT, FRAMES = [870, 500, 390], 6


def heights_seen(pose, depth):
    rows, columns = np.indices(depth.shape)
    (fx, _, cx), (_, fy, cy), _ = pose["opencv"]["intrinsics"]
    rise = pose["look"][1] + (columns - cx) / fx * pose["right"][1] - (rows - cy) / fy * pose["up"][1]
    return np.where(np.isfinite(depth), pose["position"][1] + np.nan_to_num(depth, posinf=0) * rise, 0)


def check(width, height):
    x, row = np.meshgrid(np.arange(40), np.arange(20))
    save("peak.png", np.maximum(0, 500 - 25 * np.hypot(x - 29, row - 6)))
    poses = poses_of({"terrain": {"heightmap": "peak.png", "cell_size": 30, "height_scale": 1},
                      "image": {"width": width, "height": height, "fps": 25}, "appearance": {"style": "plain"},
                      "camera": {"position": [500, 1900, -500], "look_at": [800, 300, 300]},
                      "steps": [{"orbit": 330, "around": [800, 300, 300], "roll": 70, "frames": FRAMES - 1}]})
    overfly("poses", "scene.json", "--format", "gltf", "-o", "camera.gltf")
    overfly("render", "scene.json", "--passes", "depth")
    Path("job.json").write_text(json.dumps({"size": [width, height], "fps": 25, "frames": FRAMES,
                                            "east_north_up": [SUMMIT[0], SUMMIT[2], SUMMIT[1]]}))
    subprocess.run(["blender", "--background", "--factory-startup", "--python-exit-code", "1", "--python",
                    Path(__file__).with_name("gltf_in_blender.py")], check=True)
    for number, (pose, pixel) in enumerate(zip(poses, json.loads(Path("pixels.json").read_text()), strict=True)):
        ours = (1 + seen_at(pose, SUMMIT) * [1, -1]) / 2 * [width, height]
        assert np.abs(pixel - ours).max() < 0.01, (number, pixel, ours)
        heights = heights_seen(pose, read_pfm(f"frames/depth_{number:06}.pfm"))
        row, column = np.unravel_index(heights.argmax(), heights.shape)
        assert np.abs(np.subtract(pixel, [column + 0.5, row + 0.5])).max() < 1.5, (number, pixel, column, row)


check(320, 180)
check(180, 320)
