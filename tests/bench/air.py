"""How near the sky is to Blender's Nishita sky, and what clouds and mist add to a frame."""
import json
from functools import partial
from pathlib import Path

import numpy as np

import scenes
from runs import NATURAL, race, reference, run, with_frames
from tables import at_most, row, table

SUN_ELEVATIONS = 60, 30, 10, 3
YAWS = 60, 120, 180  # from the sun's bearing
PITCH, FOV, SIDE = 35, 60, 16
STOPS = np.arange(-5, 4)
LUMINANCE = 0.2126, 0.7152, 0.0722


def our_sky(bench, sun_elevation):
    """As linear light. A value is found from the exposure that makes it mid-grey, so the tone curve has no say."""
    np.zeros((2, 2), "<u2").tofile(bench.work / "sky.r16")
    (bench.work / "sky.json").write_text(json.dumps({
        "terrain": {"heightmap": "sky.r16", "cell_size": 30}, "image": {"width": SIDE, "height": SIDE},
        "appearance": {"detail": 0, "sun": {"azimuth": 0, "elevation": sun_elevation}},
        "camera": {"position": [15, 2, 15], "yaw": YAWS[0], "pitch": PITCH, "fov_y": FOV},
        "steps": [{"yaw": YAWS[-1] - YAWS[0], "frames": len(YAWS) - 1}]}))
    streams = b"".join(bench.ours.pixels("sky", "--set", f"appearance.exposure={stop}") for stop in STOPS)
    levels = np.frombuffer(streams, np.uint8).reshape(len(STOPS), len(YAWS), -1)[..., -SIDE * SIDE * 3:]
    stops = np.apply_along_axis(lambda bracket: np.interp(128, bracket, STOPS), 0, levels)
    return 2 ** -stops.reshape(len(YAWS), SIDE, SIDE, 3)


def blenders_skies(bench):
    swap = [0, 2, 1]  # it has z up
    job, result = bench.scratch / "sky.npz", bench.scratch / "sky.npy"
    np.savez(job, suns=[reference.basis(0, elevation, 0)[2][swap] for elevation in SUN_ELEVATIONS],
             poses=np.array([[(0, 0, 0), *reference.basis(yaw, PITCH, 0)] for yaw in YAWS])[..., swap], fov_y=FOV,
             side=SIDE)
    run("blender", "--background", "--factory-startup", "--python-exit-code", 1, "--python",
        Path(__file__).with_name("nishita_sky.py"), "--", job, result)
    return np.load(result)


def sky(bench):
    table("The clear sky against Blender's Nishita sky, in stops, once the two are exposed alike", "sun's elevation",
          "range of Blender's brightness", "RMS difference in brightness", "correlation", "ours is bluer by", "target")
    for elevation, theirs in zip(SUN_ELEVATIONS, blenders_skies(bench)):
        skies = our_sky(bench, elevation), theirs
        our_light, their_light = (np.log2(one @ LUMINANCE).ravel() for one in skies)
        our_blue, their_blue = (np.log2(one[..., 2] / one[..., 0]).mean() for one in skies)
        difference = np.std(our_light - their_light)
        row(elevation, np.ptp(their_light), difference, np.corrcoef(our_light, their_light)[0, 1],
            our_blue - their_blue,
            at_most(f"stops from Blender's sky, with the sun at {elevation}°", difference, 1 / 3))


def weather(bench):
    scene = "rainier" if "rainier" in bench.real_scenes else "medium"
    table(f"Milliseconds for a natural frame of `{scene}`", "with", "ms", "against a clear sky", "target")
    times = race({setting: partial(bench.ours.frame_ms, scene, *NATURAL, *with_frames(scenes.FRAMES), "--set",
                                   f"appearance.{setting}")
                  for setting in ("clouds=0", "clouds=0.2", "clouds=0.5", "mist=1300")}, 2)
    clear = times.pop("clouds=0")
    for setting, ms in times.items():
        row(f"`{setting}`", ms, ms / clear, at_most(f"a frame with `{setting}`, against a clear one", ms / clear, 1.5))
