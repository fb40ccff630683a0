"""python -m reference_views NAME holds that awkward view against an independent camera and OpenGL."""
import os
import subprocess
import sys

import numpy as np

import agree
import reference
from fixtures import hills, load, save, script

OVERFLY = os.environ["OVERFLY"]
OPENGL = os.environ["BUILD"] + "/tests/" + os.environ.get("OPENGL", "llvmpipe")
FROM_SOUTH = dict(position=[700, 400, 0], pitch=-40)

# The terrain is 1500 x 750, and 100 high.
VIEWS = {
    "every_step": dict(
        camera=dict(position=[200, 300, 50], yaw=40, pitch=-25), image=dict(width=333, height=217),
        steps=[dict(walk=300, strafe=90, rise=60, climb=50, yaw=70, pitch=-20, roll=30, frames=3, ease="in_out"),
               dict(yaw=-30, frames=0), dict(walk=-100, frames=2, ease="in"), dict(strafe=80, ease="out", frames=2)]),
    "tall": dict(camera=FROM_SOUTH, image=dict(width=37, height=901)),
    "one_pixel": dict(camera=FROM_SOUTH, image=dict(width=1, height=1), steps=[dict(yaw=50, pitch=50, frames=5)]),
    "skimming": dict(camera=dict(position=[0, 72, 750], yaw=135, pitch=-8, near=0.05),
                     steps=[dict(walk=500, climb=95, frames=5)]),
    "straight_down": dict(camera=dict(position=[750, 900, 375], look_at=[750, 0, 375]), steps=[dict(yaw=50, frames=2)]),
    "upside_down": dict(camera=dict(position=[750, 250, 700], pitch=-150), steps=[dict(roll=180, frames=3)]),
    "outside": dict(camera=dict(position=[-2000, 900, -1500], look_at=[700, 0, 400], fov_y=20),
                    steps=[dict(climb=-950, pitch=16, frames=3)]),
    "clipped": dict(camera=dict(position=[750, 160, 0], pitch=-20, near=220, far=520, fov_y=100),
                    steps=[dict(walk=100, yaw=40, frames=3)]),
    "voids": dict(camera=dict(position=[680, 420, 200], pitch=-50), steps=[dict(strafe=100, frames=2)],
                  terrain=dict(nodata=0, voids="open", exaggeration=2)),
}


def write_scene(camera, steps=(), image=None, terrain=None):
    heights = 1 + hills(151, 101) * 65000
    heights[40:47, 60:75] = 0
    save("h.png", heights)
    terrain = {"heightmap": "h.png", "cell_size": [10, 7.5], "height_range": [0, 100], **(terrain or {})}
    script("s.json", terrain=terrain,
           appearance={"style": "plain", "sun": {"azimuth": 100, "elevation": 30}}, camera=camera, steps=steps,
           image=image or dict(width=480, height=270))


def check_every_pixel():
    """Agreement allows eight pixels to differ, so of a smaller picture it says nothing."""
    subprocess.run([OVERFLY, "render", "s.json", "--passes", "color,depth", "--quiet"], check=True)
    is_ground = []
    for frame, expected in enumerate(reference.render("s.json", OPENGL)):
        color, depth = load(f"frames/frame_{frame:06}.png"), agree.read_pfm(f"frames/depth_{frame:06}.pfm")
        counts = agree.disagreement(color, depth, *expected)
        assert not any(counts.values()), f"frame {frame}: {counts}"
        is_ground.append(np.isfinite(depth).all())
    assert any(is_ground) and not all(is_ground), "the frames must show both ground and sky"


def main(name):
    write_scene(**VIEWS[name])
    agree.check_poses(OVERFLY, "s.json")
    if name == "one_pixel":
        check_every_pixel()
    else:
        agree.check_pixels(OVERFLY, OPENGL, "s.json")


if __name__ == "__main__":
    main(sys.argv[1])
