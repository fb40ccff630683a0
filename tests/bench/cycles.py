"""Blender's Cycles, which is what people would use instead. Both pictures are left in the benchmark's folder."""
import json
from pathlib import Path

import numpy as np

import scenes
from runs import reference, run, timed
from tables import row, table

SAMPLES, FILM_FRAMES = 16, 8
SUN = {"azimuth": 250, "elevation": 22}


def write_job(bench, scene):
    """For cycles_scene.py. Blender has z up, where we have y."""
    script = json.loads((bench.work / f"{scene}.json").read_text())
    mesh, _, _ = reference.load_mesh(script["terrain"], bench.work)
    swap = [0, 2, 1]
    np.savez(bench.scratch / "cycles.npz", points=mesh[..., swap], pose=reference.poses(script)[0][:, swap],
             sun=reference.basis(SUN["azimuth"], SUN["elevation"], 0)[2][swap], fov_y=script["camera"].get("fov_y", 45),
             size=(scenes.WIDTH, scenes.HEIGHT), samples=SAMPLES)
    return bench.scratch / "cycles.npz"


def compare(bench):
    scene = "rainier" if "rainier" in bench.real_scenes else "medium"
    version = run("blender", "--version").stdout.decode().splitlines()[0]
    report = bench.scratch / "cycles_seconds"
    whole = timed("blender", "--background", "--factory-startup", "--python-exit-code", 1, "--python",
                  Path(__file__).with_name("cycles_scene.py"), "--", write_job(bench, scene), bench.work / "cycles.png",
                  report).cpu_seconds
    rendering = float(report.read_text())

    look = scene, "--set", f"appearance={json.dumps({'sun': SUN})}", "--samples", SAMPLES
    still = min(bench.ours.timed(*look, "--frames", 0, "-o", bench.work / "overfly.png").cpu_seconds for _ in range(2))
    film = bench.ours.timed(*look, "--frames", f"0-{FILM_FRAMES}", "-o", bench.scratch / "film").cpu_seconds
    further = (film - still) / FILM_FRAMES
    table(f"CPU seconds for `{scene}` under a sun and a sky, as a 1920 × 1080 PNG with {SAMPLES} samples",
          "what", f"Cycles, in {version}", "Overfly", "times as fast")
    row("a still, from start to exit", whole, still, whole / still)
    row("a frame, once the scene is loaded", rendering, further, rendering / further)
