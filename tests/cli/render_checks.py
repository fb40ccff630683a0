"""Fixtures and checks for render.bats, limits.bats and faults.bats."""
import struct
import zlib
from pathlib import Path

import numpy as np
from PIL import Image

import by_name
from fixtures import hills, read_pfm, save, script


def is_a_shaded_rgb_frame(path):
    image = Image.open(path)
    assert image.mode == "RGB" and image.size == (64, 40) and len(image.getcolors()) > 20


def stream_holds_the_frames(count):
    frames = [Image.open(path).tobytes() for path in sorted(Path("frames").iterdir())]
    assert len(frames) == int(count)
    assert Path("stream").read_bytes() == b"".join(b"P6\n64 40\n255\n" + frame for frame in frames)


def flat_scene():
    save("flat.png", np.zeros((9, 9)))
    script("scene.json", terrain={"heightmap": "flat.png", "cell_size": 100}, appearance={"style": "plain"},
           image={"width": 11, "height": 10}, camera={"position": [400, 10, 0], "fov_y": 90})


def depth_is_that_of_flat_ground(path):
    depth = read_pfm(path)
    assert np.isposinf(depth[:5]).all() and np.allclose(depth[5:], 50 / np.arange(0.5, 5)[:, None], rtol=5e-3)


def scene_with_a_void():
    heights = hills(40, 36) * 60000 + 1
    heights[9:12, 9:12] = 0
    save("hills.png", heights)
    script("scene.json", terrain={"heightmap": "hills.png", "nodata": 0}, image={"width": 24, "height": 40},
           appearance={"style": "plain"}, steps=[{"yaw": 5, "name": "shot"}])


def script_of_named_steps(path, count):
    steps = [{"walk": 1, "yaw": 0.1, "name": f"shot {i}"} for i in range(int(count))]
    script(path, terrain={"generate": {"size": 9}}, steps=steps)


def script_of_doubtful_points(path, count):
    """Each step gets a warning of its own, and the last step one of another kind."""
    steps = [{"fly_to": [500000, 900, 5000000 + i]} for i in range(int(count))]
    steps += [{"fly_to": [0, 900, 0], "yaw": 180}, {"orbit": 90, "around": [0, 0, 9000], "frames": 2}]
    script(path, terrain={"generate": {"size": 9}, "cell_size": 10}, steps=steps)


def files_that_claim_a_side_of(side):
    side = int(side)
    header = b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 0, 0, 0, 0)
    chunks = (struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
              for chunk in (header, b"IDAT1234", b"IEND"))
    Path(f"{side}.png").write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(chunks))
    save("small.jpg", np.zeros((8, 8)), np.uint8)
    jpeg = Path("small.jpg").read_bytes().replace(b"\x08\0\x08\0\x08", struct.pack(">BHH", 8, side, side))
    Path(f"{side}.jpg").write_bytes(jpeg)
    Path(f"{side}.pgm").write_text(f"P5 {side} {side} 255\n1234")
    Path(f"{side}.pfm").write_text(f"Pf {side} {side} -1\n1234")
    Path(f"{side}.asc").write_text(f"ncols {side}\nnrows {side}\nxllcorner 0\nyllcorner 0\ncellsize 1\n1 2 3\n")


if __name__ == "__main__":
    by_name.call(globals())
