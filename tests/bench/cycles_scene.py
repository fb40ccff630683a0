"""Runs inside Blender, with the arguments JOB PICTURE REPORT. Writes the CPU seconds of rendering to REPORT.

The scene is what one would set up in ten minutes: the same triangles and camera, a sun, the Nishita sky, and a matte
material of forest, rock and snow by height and slope. There is no haze and no denoising, which would both cost more.
"""
import math
import sys
import time
from pathlib import Path

import bpy
import numpy as np
from mathutils import Matrix, Vector

FOREST, MEADOW, ROCK, SNOW = (0.02, 0.045, 0.02, 1), (0.09, 0.11, 0.04, 1), (0.16, 0.14, 0.12, 1), (0.8, 0.8, 0.8, 1)
COVER_BY_HEIGHT = (0.2, FOREST), (0.32, MEADOW), (0.42, ROCK), (0.5, SNOW)  # as a share of the relief
CLIFF_BY_NORMAL = 0.7, 0.8  # all rock below the first upward part of the normal, and none above the second
SUN_STRENGTH, SKY_STRENGTH = 4, 0.08


def add_object(name, data):
    thing = bpy.data.objects.new(name, data)
    bpy.context.scene.collection.objects.link(thing)
    return thing


def ground_mesh(points):
    rows, cols = points.shape[:2]
    index = np.arange(rows * cols, dtype=np.int32).reshape(rows, cols)
    nw, ne, sw, se = index[:-1, :-1], index[:-1, 1:], index[1:, :-1], index[1:, 1:]
    corners = np.dstack([nw, se, ne, nw, sw, se]).ravel()
    count = len(corners) // 3
    mesh = bpy.data.meshes.new("ground")
    mesh.vertices.add(rows * cols)
    mesh.vertices.foreach_set("co", points.ravel())
    mesh.loops.add(len(corners))
    mesh.loops.foreach_set("vertex_index", corners)
    mesh.polygons.add(count)
    mesh.polygons.foreach_set("loop_start", np.arange(0, len(corners), 3, dtype=np.int32))
    if bpy.app.version < (3, 6):
        mesh.polygons.foreach_set("loop_total", np.full(count, 3, np.int32))
    mesh.polygons.foreach_set("use_smooth", np.ones(count, bool))
    mesh.update(calc_edges=True)
    return mesh


def ground_material(lowest, highest):
    def upward_part(name, low, high):
        """Of the position or the normal, from 0 at `low` to 1 at `high`."""
        parts, scaled = nodes.new("ShaderNodeSeparateXYZ"), nodes.new("ShaderNodeMapRange")
        link(geometry.outputs[name], parts.inputs[0])
        link(parts.outputs["Z"], scaled.inputs["Value"])
        scaled.inputs["From Min"].default_value, scaled.inputs["From Max"].default_value = low, high
        return scaled.outputs[0]
    material = bpy.data.materials.new("ground")
    material.use_nodes = True
    nodes, link = material.node_tree.nodes, material.node_tree.links.new
    geometry, cover, mix, matte = (nodes.new(f"ShaderNode{kind}")
                                   for kind in ("NewGeometry", "ValToRGB", "MixRGB", "BsdfDiffuse"))
    stops = cover.color_ramp.elements
    stops[0].color, stops[1].color = FOREST, SNOW
    for height, color in COVER_BY_HEIGHT:
        stops.new(height).color = color
    link(upward_part("Position", lowest, highest), cover.inputs[0])
    link(upward_part("Normal", *CLIFF_BY_NORMAL), mix.inputs[0])
    mix.inputs[1].default_value = ROCK
    link(cover.outputs["Color"], mix.inputs[2])
    link(mix.outputs[0], matte.inputs["Color"])
    link(matte.outputs[0], nodes["Material Output"].inputs["Surface"])
    return material


def add_camera(pose, fov_y):
    position, right, up, look = pose
    camera = add_object("camera", bpy.data.cameras.new("camera"))
    camera.data.sensor_fit, camera.data.clip_start, camera.data.clip_end = "VERTICAL", 1, 1e6
    camera.data.angle_y = math.radians(fov_y)
    camera.matrix_world = Matrix([*np.column_stack([right, up, -look, position]), (0, 0, 0, 1)])
    bpy.context.scene.camera = camera


def add_sun_and_sky(toward_sun):
    sun = add_object("sun", bpy.data.lights.new("sun", "SUN"))
    sun.data.energy = SUN_STRENGTH
    sun.rotation_euler = Vector(toward_sun).to_track_quat("Z", "Y").to_euler()
    world = bpy.context.scene.world = bpy.data.worlds.new("sky")
    world.use_nodes = True
    sky, background = world.node_tree.nodes.new("ShaderNodeTexSky"), world.node_tree.nodes["Background"]
    sky.sun_disc = False
    sky.sun_elevation, sky.sun_rotation = math.asin(toward_sun[2]), math.atan2(toward_sun[0], toward_sun[1])
    world.node_tree.links.new(sky.outputs[0], background.inputs["Color"])
    background.inputs["Strength"].default_value = SKY_STRENGTH


def main(job_path, picture, report):
    job = dict(np.load(job_path))
    bpy.ops.wm.read_factory_settings(use_empty=True)
    mesh, heights = ground_mesh(job["points"]), job["points"][..., 2]
    mesh.materials.append(ground_material(float(heights.min()), float(heights.max())))
    add_object("ground", mesh)
    add_camera(job["pose"], float(job["fov_y"]))
    add_sun_and_sky(job["sun"])

    scene = bpy.context.scene
    scene.render.engine, scene.render.filepath = "CYCLES", picture
    scene.render.resolution_x, scene.render.resolution_y = map(int, job["size"])
    scene.cycles.samples, scene.cycles.use_denoising = int(job["samples"]), False
    scene.view_settings.view_transform = "Standard"
    start = time.process_time()
    bpy.ops.render.render(write_still=True)
    Path(report).write_text(str(time.process_time() - start))


if __name__ == "__main__":
    main(*sys.argv[sys.argv.index("--") + 1:])
