"""Runs inside Blender, with the arguments JOB RESULT. Saves its Nishita sky as linear light: [sun, view, y, x, RGB]."""
import sys
from pathlib import Path

import bpy
import numpy as np

sys.path.insert(0, str(Path(__file__).parent))
from cycles_scene import add_camera, add_sun_and_sky  # noqa: E402


def photograph(toward_sun, pose, fov_y, side, path):
    bpy.ops.wm.read_factory_settings(use_empty=True)
    add_camera(pose, fov_y)
    add_sun_and_sky(toward_sun)
    scene = bpy.context.scene
    scene.render.engine, scene.render.filepath, scene.render.image_settings.file_format = "CYCLES", path, "OPEN_EXR"
    scene.render.resolution_x = scene.render.resolution_y = side
    scene.cycles.samples, scene.cycles.use_denoising = 8, False
    scene.world.cycles.sampling_method = "NONE"  # there is nothing for it to light
    bpy.ops.render.render(write_still=True)
    return np.reshape(bpy.data.images.load(path).pixels, (side, side, 4))[::-1, :, :3]


def main(job_path, result):
    job = dict(np.load(job_path))
    np.save(result, [[photograph(sun, pose, float(job["fov_y"]), int(job["side"]), f"{result}.exr")
                      for pose in job["poses"]] for sun in job["suns"]])


main(*sys.argv[sys.argv.index("--") + 1:])
