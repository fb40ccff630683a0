"""extremes.py OVERFLY FIRST END: for each seed, a random scene with extreme scales is drawn right, or refused.

Right means as a ray caster in doubles draws it, through some point very near each pixel's centre.
"""
import json
import subprocess
import sys

import numpy as np

from fixtures import load, read_pfm, script
from lenses import Camera
from reference import basis

WIDTH, HEIGHT = 24, 16
HANG_SECONDS = 600  # far more than a sanitized build takes on a busy machine
FIRST_OTHER_LENS = 10000  # a seed
NUDGES = np.array([(x, y) for x in (0, -1, 1) for y in (0, -1, 1)]) / 64  # pixels; snapping moves an edge by 1/256


def random_scene(random):
    def usual_or(usual, *extremes):
        return float(random.choice(extremes) if random.random() < 0.3 else usual)

    cell = usual_or(10 ** random.uniform(-1, 2), 1e-6, 1e7)
    rows, columns = random.integers(2, 7, 2)
    relief = usual_or(cell * random.uniform(0.1, 3), 0, 1e-30, 1e30, cell * 1e3, cell * 1e6)
    heights = (usual_or(0, cell * 1e4, -cell * 1e4) + relief * random.random((rows, columns))).astype("<f4")
    target = np.array([random.random() * cell * (columns - 1), heights.mean(), random.random() * cell * (rows - 1)])
    size = 5 * cell + min(relief, 1e9)
    distance = usual_or(size * random.uniform(0.3, 3), size * 1e-3, size * 1e4, 1e9)
    angles = random.uniform(-180, 180), usual_or(random.uniform(-80, 5), -90, 0, 90), usual_or(0, 33, 180)
    fov_y = usual_or(np.clip(np.degrees(2 * np.arctan(size / 2 / distance)), 0.001, 179), 179, 0.001, 60)
    camera = dict(zip(("yaw", "pitch", "roll"), angles), fov_y=fov_y, near=max(1e-6, usual_or(distance / 100, 0, 1)),
                  position=list(np.clip(target - distance * basis(*angles)[2], -1e12, 1e12)))
    return heights, cell, camera


def with_another_lens(camera, random):
    """It takes in about as much as the perspective one did."""
    focal = HEIGHT / 2 / np.tan(np.radians(camera["fov_y"] / 2))
    distance = max(100 * camera["near"], 1e-3)
    intrinsics = {"fx": np.clip(1.3 * focal, 1, 1e7), "fy": np.clip(focal, 1, 1e7), "cx": 9.3, "cy": 8.8}
    lenses = ({"projection": "orthographic", "view_height": np.clip(distance * HEIGHT / focal, 1e-6, 1e12)},
              {"intrinsics": intrinsics}, {"intrinsics": intrinsics | {"distortion": [-0.01, 0, 0, 0, 0]}},
              {"projection": "cylindrical", "fov_x": np.clip(camera["fov_y"] * 1.5, 1, 360)},
              {"projection": "equirectangular"})
    pose = {key: value for key, value in camera.items() if key != "fov_y"}
    pose["pitch"] = max(pose["pitch"], -89.999)  # a plan has a rim that the ray caster knows nothing of
    return pose | lenses[random.choice([0, 0, 0, 1, 2, 3, 4])]


def cast(heights, cell, camera, lens, nudges):
    """Depth and grey, for each nudge of each pixel."""
    rows, columns = heights.shape
    x, z = np.meshgrid(np.arange(columns) * cell, np.arange(rows - 1, -1, -1) * cell)
    points, index = np.dstack([x, heights, z]).reshape(-1, 3), np.arange(heights.size).reshape(heights.shape)
    corners = np.dstack([index[:-1, :-1], index[:-1, 1:], index[1:, 1:], index[1:, :-1]]).reshape(-1, 4)
    triangles = np.vstack([corners[:, [0, 1, 2]], corners[:, [0, 2, 3]]])
    a, b, c = points[triangles.T]
    faces, normals = np.cross(b - a, c - a), np.zeros_like(points)
    np.add.at(normals, triangles, faces[:, None])
    normals /= np.linalg.norm(normals, axis=1, keepdims=True)

    starts, rays = (part.reshape(-1, 3) for part in lens.rays(lens.pixels() + nudges[:, None, None]))
    eye = starts[:, None] - a
    with np.errstate(all="ignore"):
        facing = -rays @ faces.T
        u, v = ((rays[:, None] * side).sum(axis=2) / -facing for side in (np.cross(eye, c - a), np.cross(b - a, eye)))
        depth = (eye * faces).sum(axis=2) / facing
        depth[~((facing > 0) & (u >= 0) & (v >= 0) & (u + v <= 1) & (depth >= camera["near"]))] = np.inf
        hit = np.arange(len(rays)), depth.argmin(axis=1)
        normal = (np.array([1 - u[hit] - v[hit], u[hit], v[hit]])[..., None] * normals[triangles[hit[1]].T]).sum(axis=0)
        lit = np.maximum(normal @ basis(315, 45, 0)[2] / np.linalg.norm(normal, axis=1), 0)
    grey = np.where(np.isfinite(depth[hit]), 255 * (0.2 + 0.8 * lit), 0)
    return depth[hit].reshape(-1, HEIGHT, WIDTH), grey.reshape(-1, HEIGHT, WIDTH)


def outcome(overfly, seed):
    random = np.random.default_rng(seed)
    heights, cell, camera = random_scene(random)
    if seed >= FIRST_OTHER_LENS:
        camera = with_another_lens(camera, random)
    heights.tofile("ground.r32")
    terrain = {"heightmap": "ground.r32", "raw": {"size": heights.shape[::-1]}, "cell_size": cell, "height_scale": 1}
    script("scene.json", terrain=terrain, camera=camera, image={"width": WIDTH, "height": HEIGHT})
    level = float(np.clip(heights.mean(), -1e7, 1e7))
    natural = {"edge": ["fade", "block"][seed % 2], "water": level, "contours": cell}
    for appearance in natural, {"style": "plain"}:
        result = subprocess.run([overfly, "render", "scene.json", "--set", f"appearance={json.dumps(appearance)}",
                                 "--passes", "color,depth,normal", "-o", "view.png", "-q"],
                                capture_output=True, text=True, timeout=HANG_SECONDS)
        if result.returncode == 2 and "limit" in result.stderr:
            return "refused"
        assert result.returncode == 0, (seed, result.stderr)
        assert not np.isnan(read_pfm("view_depth.pfm")).any(), seed

    lens = Camera(json.loads(subprocess.check_output([overfly, "poses", "scene.json"], stderr=subprocess.DEVNULL)),
                  WIDTH, HEIGHT)
    is_resampled = lens.kind.endswith(("drical", "angular")) or any(lens.distortion)
    if any(lens.distortion) and lens.focal.min() < 6:
        return "folded"
    nudges = np.vstack([NUDGES * k for k in (1, 8, 16)]) if is_resampled else NUDGES
    depths, greys = cast(heights, cell, camera, lens, nudges)
    depth, grey = read_pfm("view_depth.pfm"), load("view.png")[..., 0]
    wrong = (depth < depths.min(axis=0) * 0.999) | (depth > depths.max(axis=0) * 1.001)
    if not is_resampled:
        wrong |= (grey < greys.min(axis=0) - 2) | (grey > greys.max(axis=0) + 2)
    assert wrong.sum() <= 8, (seed, wrong.sum(), camera)
    return "ground" if np.isfinite(depth).any() else "sky"


if __name__ == "__main__":
    outcomes = [outcome(sys.argv[1], seed) for seed in range(int(sys.argv[2]), int(sys.argv[3]))]
    assert outcomes.count("ground") > len(outcomes) / 3 and "refused" in outcomes, outcomes
