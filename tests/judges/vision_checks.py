"""Checks for vision.bats."""
import os
import sqlite3
import subprocess
from pathlib import Path

import cv2
import numpy as np
import OpenImageIO

import by_name
from fixtures import hills, load, read_pfm, script
from lenses import on_ground, outlines, read_flow
from runs import overfly, poses_of

HEIGHTS, CELL = (500 * hills(200, 200)).astype("f4"), 15
LENS = {"fx": 410, "fy": 402, "cx": 325.5, "cy": 233.25, "distortion": [-0.38, 0.17, 0.004, -0.003, -0.03]}


def distorted_set(frames):
    np.save("ground.npy", HEIGHTS)
    return poses_of({"terrain": {"heightmap": "ground.npy", "cell_size": CELL}, "image": {"width": 640, "height": 480},
                     "appearance": {"trees": 0, "haze": 0, "background": "#000000"},
                     "camera": {"position": [1200, 1100, 500], "yaw": 10, "pitch": -38, "intrinsics": LENS},
                     "steps": [{"strafe": 70 * frames, "yaw": -3 * frames, "frames": frames}]})


def project(opencv, points):
    """Points are east, north and up."""
    pose = np.array(opencv["world_to_camera"])
    return cv2.projectPoints(points, cv2.Rodrigues(pose[:3, :3])[0], pose[:3, 3], np.array(opencv["intrinsics"], float),
                             np.array(opencv["distortion"]))[0][:, 0]


def opencv_agrees():
    now, then = (pose["opencv"] for pose in distorted_set(1))
    overfly("render", "scene.json", "--passes", "depth,flow")
    depth = cv2.imread("frames/depth_000000.pfm", cv2.IMREAD_UNCHANGED)
    pixels = np.argwhere(np.isfinite(depth))[:, ::-1].astype(float)
    rays = cv2.undistortPointsIter(pixels[:, None], np.array(now["intrinsics"], float), np.array(now["distortion"]),
                                   None, None, (cv2.TERM_CRITERIA_COUNT, 300, 0))[:, 0]
    own = np.c_[rays, np.ones(len(rays))] * depth[np.isfinite(depth)][:, None]
    points = (np.c_[own, np.ones(len(own))] @ np.linalg.inv(now["world_to_camera"]).T)[:, :3].copy()
    ground = on_ground(points[:, [0, 2, 1]], HEIGHTS, CELL)[:, [0, 2, 1]].copy()
    misses = np.linalg.norm(project(now, ground) - pixels, axis=1)
    flow = cv2.readOpticalFlow("frames/flow_000000.flo")[np.isfinite(depth)]
    known = np.abs(flow).max(axis=1) < 1e9
    flow_miss = np.abs(project(then, points) - pixels - flow)[known].max()
    print(f"# {len(misses)} pixels: {(misses > 0.1).sum()} past 0.1, worst {misses.max():.4f}; flow {flow_miss:.6f}")
    assert len(misses) > 150000 and known.mean() > 0.9 and flow_miss < 0.01
    assert (misses > 0.1).mean() < 3e-4 and outlines(depth)[np.isfinite(depth)][misses > 0.1].all()


def colmap(command, **options):
    arguments = [word for name, value in options.items() for word in (f"--{name}", str(value))]
    subprocess.run(["colmap", command, *arguments], check=True, capture_output=True,
                   env=os.environ | {"QT_QPA_PLATFORM": "offscreen"})


def colmap_triangulates():
    distorted_set(4)
    overfly("render", "scene.json")
    overfly("poses", "scene.json", "--format", "colmap", "-o", "given")
    _, model, _, _, *parameters = Path("given/cameras.txt").read_text().splitlines()[-1].split()
    colmap("feature_extractor", database_path="set.db", image_path="frames", **{
        "ImageReader.single_camera": 1, "ImageReader.camera_model": model, "SiftExtraction.num_threads": 1,
        "ImageReader.camera_params": ",".join(parameters), "SiftExtraction.use_gpu": 0,
        "SiftExtraction.max_num_features": 1000})
    second, = sqlite3.connect("set.db").execute("select name from images where image_id = 2").fetchone()
    assert second.endswith("1.png")
    colmap("exhaustive_matcher", database_path="set.db", **{"SiftMatching.use_gpu": 0})
    Path("found").mkdir()
    colmap("point_triangulator", database_path="set.db", image_path="frames", input_path="given", output_path="found")
    colmap("model_converter", input_path="found", output_path="found", output_type="TXT")
    rows = np.loadtxt("found/points3D.txt", usecols=range(1, 8))
    points = rows[:, [0, 2, 1]]
    off_ground = np.median(np.abs(on_ground(points, HEIGHTS, CELL) - points)[:, 1])
    print(f"# {len(rows)} points: median error {np.median(rows[:, 6]):.2f} pixels, {off_ground:.2f} m off the ground")
    assert len(rows) > 300 and np.median(rows[:, 6]) < 0.3 and off_ground < CELL / 3


def exr_holds_every_pass():
    script("scene.json", terrain={"generate": {"size": 65}}, image={"width": 75, "height": 41},
           appearance={"background": "transparent"}, steps=[{"yaw": 2}])
    for name in "view.exr", "view.png":
        overfly("render", "scene.json", "--passes", "color,depth,normal,class,flow", "-o", name)
    file = OpenImageIO.ImageBuf("view.exr")

    def channels(*names):
        return file.get_pixels(OpenImageIO.FLOAT)[..., [file.spec().channelnames.index(name) for name in names]]

    srgb = load("view.png") / 255
    light = np.where(srgb <= 0.04045, srgb / 12.92, ((srgb + 0.055) / 1.055) ** 2.4)[..., :3]
    assert np.abs(channels(*"RGBA") - np.dstack([light * srgb[..., 3:], srgb[..., 3]])).max() < 0.001
    assert np.array_equal(channels("depth.Z")[..., 0], read_pfm("view_depth.pfm"))
    assert np.array_equal(channels("class")[..., 0], load("view_class.png"))
    assert np.array_equal(channels("flow.X", "flow.Y"), read_flow("view_flow.flo"))
    normals, seen = channels("normal.X", "normal.Y", "normal.Z"), np.isfinite(read_pfm("view_depth.pfm"))
    assert np.abs(np.linalg.norm(normals[seen], axis=1) - 1).max() < 1e-6 and not normals[~seen].any()
    assert np.abs(127.5 * normals + 127.5 - load("view_normal.png"))[seen].max() <= 0.501


if __name__ == "__main__":
    by_name.call(globals())
