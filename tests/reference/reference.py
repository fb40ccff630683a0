"""An independent camera, normals and plain style, drawn by OpenGL. It shares no code with Overfly.

Reads grey PNG heightmaps and the basic steps counted in frames, and refuses any other key. Draws one sample per
pixel, with voids left open. The peers work in float32: keep cameras within 30,000 cells, and cells under 50,000
camera heights.
"""
import json
import struct
import subprocess
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

UNDERSTOOD = {
    "terrain": {"heightmap", "cell_size", "height_range", "exaggeration", "nodata", "voids"},
    "camera": {"position", "look_at", "yaw", "pitch", "roll", "fov_y", "near", "far"},
    "step": {"walk", "strafe", "rise", "climb", "yaw", "pitch", "roll", "frames", "ease", "name"},
}
EASES = {
    "linear": lambda t: t,
    "in": lambda t: t * t,
    "out": lambda t: t * (2 - t),
    "in_out": lambda t: t * t * (3 - 2 * t),
}


def understood(kind, keys):
    if unknown := set(keys) - UNDERSTOOD[kind]:
        raise ValueError(f"the reference does not implement {kind} keys {sorted(unknown)}")
    return keys


def basis(yaw, pitch, roll):
    """Right, up and look for angles in degrees."""
    y, p, r = np.radians([yaw, pitch, roll])
    look = np.array([np.sin(y) * np.cos(p), np.sin(p), np.cos(y) * np.cos(p)])
    level_right = np.array([np.cos(y), 0, -np.sin(y)])
    level_up = np.cross(look, level_right)
    return (np.cos(r) * level_right - np.sin(r) * level_up,
            np.sin(r) * level_right + np.cos(r) * level_up, look)


def travel(step, angles, turn, progress):
    """How far a step has carried the camera, by Gauss-Legendre quadrature."""
    nodes, weights = np.polynomial.legendre.leggauss(16 + int(np.abs(turn).sum() / 45))
    speeds = np.array([step.get(key, 0) for key in ("strafe", "rise", "walk")], float)
    moved = sum(w * speeds @ np.array(basis(*(angles + turn * progress * (n + 1) / 2)))
                for n, w in zip(nodes, weights))
    return (moved / 2 + [0, step.get("climb", 0), 0]) * progress


def poses(scene):
    """Position, right, up and look of every frame."""
    camera = understood("camera", scene["camera"])
    position = np.array(camera["position"], float)
    angles = np.array([camera.get(key, 0) for key in ("yaw", "pitch", "roll")], float)
    if "look_at" in camera:
        x, y, z = np.array(camera["look_at"]) - position
        angles[:2] = np.degrees([np.arctan2(x, z), np.arctan2(y, np.hypot(x, z))])
    found = [(position, *basis(*angles))]
    for step in scene.get("steps", []):
        understood("step", step)
        turn = np.array([step.get(key, 0) for key in ("yaw", "pitch", "roll")], float)
        frames = step.get("frames", 1)
        for k in range(1, frames + 1):
            progress = EASES[step.get("ease", "linear")](k / frames)
            found.append((position + travel(step, angles, turn, progress), *basis(*(angles + turn * progress))))
        position, angles = position + travel(step, angles, turn, 1), angles + turn
    return np.array(found)


def vertices(heights, cell_x, cell_z):
    """Position and normal per sample. A normal sums the cross products of the triangles that meet there."""
    rows, cols = heights.shape
    x, z = np.meshgrid(np.arange(cols) * cell_x, np.arange(rows - 1, -1, -1) * cell_z)
    points = np.dstack([x, heights, z]).astype(np.float32)
    nw, ne, sw, se = np.s_[:-1, :-1], np.s_[:-1, 1:], np.s_[1:, :-1], np.s_[1:, 1:]
    normals = np.zeros_like(points)
    for a, b, c in ((nw, ne, se), (nw, se, sw)):
        face = np.cross(points[b] - points[a], points[c] - points[a])
        face[np.isnan(face).any(axis=2)] = 0
        for corner in (a, b, c):
            normals[corner] += face
    normals /= np.maximum(np.linalg.norm(normals, axis=2, keepdims=True), 1e-30)
    return np.dstack([points, normals])


def load_mesh(terrain, folder):
    image = Image.open(folder / understood("terrain", terrain)["heightmap"])
    cell_x, cell_z = np.broadcast_to(terrain.get("cell_size", 1), 2)
    low, high = terrain.get("height_range", [0, image.height * cell_z / 4])
    samples = np.asarray(image, float)
    heights = (low + samples / (255 if image.mode == "L" else 65535) * (high - low)) * terrain.get("exaggeration", 1)
    heights[samples == terrain.get("nodata", np.nan)] = np.nan
    return vertices(heights, cell_x, cell_z), cell_x, cell_z


def write_job(scene_path, job_path, every=1):
    """The scene as the peers read it (see peer.h). Returns frames, height and width."""
    scene = json.loads(Path(scene_path).read_text())
    mesh, cell_x, cell_z = load_mesh(scene["terrain"], Path(scene_path).parent)
    camera, path = scene["camera"], poses(scene)[::every]
    image = {"width": 1280, "height": 720} | scene.get("image", {})
    sun = {"azimuth": 315, "elevation": 45} | scene.get("appearance", {}).get("sun", {})
    with open(job_path, "wb") as job:
        job.write(struct.pack("5i8f", mesh.shape[1], mesh.shape[0], image["width"], image["height"], len(path),
                              cell_x, cell_z, np.tan(np.radians(camera.get("fov_y", 45)) / 2),
                              camera.get("near", 1), camera.get("far", 1e9),
                              *basis(sun["azimuth"], sun["elevation"], 0)[2]))
        path.astype("<f4").tofile(job)
        mesh.tofile(job)
    return len(path), image["height"], image["width"]


def render(scene_path, opengl):
    """Each frame as (RGB, view-space depth)."""
    with tempfile.TemporaryDirectory() as scratch:
        job, out = Path(scratch) / "job", Path(scratch) / "out"
        frames, height, width = write_job(scene_path, job)
        subprocess.run([opengl, job, out], check=True, stdout=subprocess.DEVNULL)
        planes = np.fromfile(out, np.uint8).reshape(frames, 2, height, width, 4)
    return [(rgba[..., :3], depth.view("<f4")[..., 0]) for rgba, depth in planes]
