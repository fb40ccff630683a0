"""Fixtures and checks for batch.bats."""
import json
import os
import re
import subprocess
from pathlib import Path

import numpy as np

import by_name
from fixtures import hills, read_pfm, save, script

OVERFLY = os.environ["OVERFLY"]


def hills_scene(top):
    save("h.png", hills(20, 20) * int(top))
    script("scene.json", terrain={"heightmap": "h.png"}, image={"width": 32, "height": 18}, steps=[{}])


def kill_twenty_times(*arguments):
    for kill in range(1, 21):
        with subprocess.Popen([OVERFLY, *arguments], stdout=subprocess.PIPE) as run:
            for _ in range(1 + kill * 7 % 20):
                assert run.stdout.readline()
            run.kill()


def pfm_headers_suit_every_reader(folder):
    """Pillow takes 10 letters to a number, and OpenCV one space between them. Both it and others use the scale."""
    scales = set()
    for path in Path(folder).glob("*.pfm"):
        scale, samples = re.fullmatch(rb"Pf\n2 2\n(-[0-9][0-9.eE+-]{,8})\n(.*)", path.read_bytes(), re.S).groups()
        assert float(scale) == -1 and len(samples) == 16, path
        scales.add(scale)
    assert len(scales) == 600, len(scales)


def give_header_of(source, target):
    """In place, so that the target keeps its attribute: as if the tags of two scenes chose the same spelling."""
    header = Path(source).read_bytes().split(b"\n", 3)[:3]
    Path(target).write_bytes(b"\n".join([*header, Path(target).read_bytes().split(b"\n", 3)[3]]))


def count_attributes(path):
    """1 if the file system can hold Overfly's attribute, else 0."""
    try:
        os.setxattr(path, "user.trial", b"")
        print(1)
    except OSError:
        print(0)


def npy_is_the_pfm_with_zero_for_sky(npy, pfm):
    depth, expected = np.load(npy), read_pfm(pfm)
    assert depth.dtype == np.float32 and 0 < np.isinf(expected).mean() < 1
    assert np.array_equal(depth, np.where(np.isinf(expected), 0, expected))


def plane_scene():
    x, y = np.meshgrid(np.arange(60), np.arange(50))
    save("h.png", 300 * x + 500 * y)
    script("scene.json", terrain={"heightmap": "h.png", "cell_size": 10, "height_range": [0, 655.35]},
           image={"width": 321, "height": 200}, camera={"position": [200, 900, -100], "look_at": [300, 200, 250]},
           steps=[{"strafe": 250, "yaw": -15, "roll": 20, "fov_y": 60}])


def opencv_cameras():
    """The intrinsic and the extrinsic matrix of each line of poses.jsonl."""
    cameras = [json.loads(line)["opencv"] for line in Path("poses.jsonl").read_text().splitlines()]
    return [(np.array(camera["intrinsics"]), np.array(camera["world_to_camera"])) for camera in cameras]


def lifted_pixels_land_on_the_plane():
    (k0, e0), (k1, e1) = opencv_cameras()
    depth = read_pfm("frames/depth_000000.pfm")
    y, x = np.nonzero(np.isfinite(depth))
    assert len(x) > 10000
    rays = np.linalg.inv(e0)[:3, :3] @ np.linalg.inv(k0) @ [x, y, np.ones(len(x))]
    eye = np.linalg.inv(e0)[:3, 3:]
    plane = np.array([-0.3, 0.5, 1])  # up = 0.3 east + 0.5 (490 - north)
    lifted, exact = eye + rays * depth[y, x], eye + rays * (245 - plane @ eye) / (plane @ rays)
    a, b = (k1 @ (e1[:3, :3] @ points + e1[:3, 3:]) for points in (lifted, exact))
    assert np.abs(a[:2] / a[2] - b[:2] / b[2]).max() < 0.05


def colmap_rows(path):
    return [line.split() for line in Path(path).read_text().splitlines() if line and line[0] != "#"]


def formats_have_the_same_cameras():
    nerf = json.loads(Path("transforms.json").read_text())
    cameras = {row[0]: row for row in colmap_rows("sparse/cameras.txt")}
    for (k, e), frame, image in zip(opencv_cameras(), nerf["frames"], colmap_rows("sparse/images.txt"), strict=True):
        assert np.allclose(np.array(frame["transform_matrix"]) @ np.diag([1, -1, -1, 1]), np.linalg.inv(e))
        w, cross = float(image[1]), np.cross(np.eye(3), np.array(image[2:5], float))
        assert np.allclose(np.eye(3) + 2 * w * cross + 2 * cross @ cross, e[:3, :3])
        assert np.allclose(np.array(image[5:8], float), e[:3, 3])
        lens = [k[0, 0], k[1, 1], k[0, 2] + 0.5, k[1, 2] + 0.5]
        assert np.allclose(np.array(cameras[image[8]][4:], float), lens) and frame["file_path"] == image[9]
        assert np.allclose([frame["fl_x"], frame["fl_y"], nerf["cx"], nerf["cy"]], lens)
        assert "depth_file_path" not in frame


if __name__ == "__main__":
    by_name.call(globals())
