"""Files and checks for the tests of Direct3D."""
import struct
from pathlib import Path

import by_name
from fixtures import hills, load, save, script


def write_greeting(path, version):
    """A Reply of raster/d3d11/protocol.h."""
    Path(path).write_bytes(struct.pack("<4s3I240s", b"Ofly", int(version), 0, 0, b"Mock GPU"))


def write_rough_scene():
    heights = 1 + hills(151, 101) * 65000
    heights[40:47, 60:75] = heights[:9, :20] = 0
    save("h.png", heights)
    script("s.json", terrain={"heightmap": "h.png", "cell_size": [10, 7.5], "height_range": [0, 100]},
           appearance={"style": "plain"}, image={"width": 480, "height": 270},
           camera={"position": [700, 300, 0], "pitch": -30}, steps=[{"walk": 200, "yaw": 30, "roll": 25, "frames": 2}])


def write_large_scene():
    save("h.png", hills(4097, 4097) * 65535, compress_level=1)
    script("s.json", terrain={"heightmap": "h.png", "cell_size": 10, "height_range": [0, 120]},
           appearance={"style": "plain"}, camera={"position": [9000, 2500, 6000], "yaw": 40, "pitch": -20})


def show_ground(folder):
    """Two pictures of the sky would agree, and prove nothing."""
    shares = [(load(path)[:, :, 0] > 0).mean() for path in Path(folder).glob("*.png")]
    assert shares and min(shares) > 0.2, shares


def side_by_side(folder, name, width, height):
    both, width = load(f"{folder}/{name}"), int(width)
    assert both.shape == (int(height), 3 * width, 3)
    assert (both[:, :width] == load(f"{folder}/cpu/{name}")).all()
    assert (both[:, width:2 * width] == load(f"{folder}/d3d11/{name}")).all()


if __name__ == "__main__":
    by_name.call(globals())
