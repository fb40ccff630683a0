"""Run by Blender: imports camera.gltf, and writes where each frame has a point, in pixels from the top left."""
import json
from pathlib import Path

import bpy
from bpy_extras.object_utils import world_to_camera_view
from mathutils import Vector

job = json.loads(Path("job.json").read_text())
bpy.ops.wm.read_factory_settings(use_empty=True)
scene = bpy.context.scene
scene.render.resolution_x, scene.render.resolution_y = width, height = job["size"]
scene.render.fps = job["fps"]
bpy.ops.import_scene.gltf(filepath="camera.gltf")
[camera] = [thing for thing in scene.objects if thing.type == "CAMERA"]
pixels = []
for frame in range(job["frames"]):
    scene.frame_set(frame)
    across, up, depth = world_to_camera_view(scene, camera, Vector(job["east_north_up"]))
    assert camera.data.clip_start < depth < camera.data.clip_end
    pixels.append([across * width, (1 - up) * height])
Path("pixels.json").write_text(json.dumps(pixels))
