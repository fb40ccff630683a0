"""The files of the tests of plain heightmaps: `python -m heightmap_files FUNCTION [ARGUMENT...]`."""
import struct
import sys
from pathlib import Path

import numpy as np

from fixtures import flip_byte, hills, load, save, script


def bit_depths():
    save("8.png", [[0, 51], [102, 255]], np.uint8)
    save("16.png", [[0, 1], [2, 65535]])
    save("grey.jpg", np.full((8, 16), 51), np.uint8, quality=100)
    for name in "8.png", "16.png", "grey.jpg":
        script(name + ".json", terrain={"heightmap": name, "height_range": [-100, 900], "cell_size": [2, 3]})


def script_in(folder):
    save(f"{folder}/h.png", np.eye(8, 5) * 65535)
    script(f"{folder}/s.json", terrain={"heightmap": "h.png"})


def one_void():
    heights = np.full((9, 9), 30000)
    heights[4, 4] = 0
    save("h.png", heights)
    script("s.json", terrain={"heightmap": "h.png", "nodata": 0, "voids": "open", "height_range": [-30000, 35535]},
           appearance={"style": "plain"}, image={"width": 80, "height": 80},
           camera={"position": [4, 4, 4], "pitch": -90, "fov_y": 90})


def check_hole():
    assert (load("view.png")[..., 0] == 0).sum() == 300  # six triangles of 50 pixels


def hills_png():
    save("h.png", hills(64, 64) * 65535)


def damaged():
    hills_png()
    save("h.jpg", hills(64, 64) * 255, np.uint8)
    save("dot.png", [[1]])
    Path("short.png").write_bytes(Path("h.png").read_bytes()[:3000])
    Path("short.jpg").write_bytes(Path("h.jpg").read_bytes()[:700])
    flip_byte("h.png", 2000)


def check_seeds():
    assert (load("1.png") == load("again.png")).all() and (load("1.png") != load("2.png")).mean() > 0.3


def ramps():
    ramp = np.arange(1000, 1256).reshape(16, 16)
    save("h.PNG", ramp)
    ramp.astype("<u2").tofile("h.R16")
    Path("h.pgm").write_bytes(b"P5\n# a comment\n16 16\n65535\n" + ramp.astype(">u2").tobytes())
    Path("text.pgm").write_text("P2 16 16 65535 " + " ".join(map(str, ramp.flat)))
    (ramp / 65535).astype("<f4").tofile("h.r32")
    script("s.json", terrain={"height_range": [0, 65535]},
           steps=[{"fly_to": {"x": i % 16, "z": 15 - i // 16, "above_ground": 0}} for i in range(256)])


def raw_layouts():
    heights = (hills(40, 20) * 65535).astype("<u2")
    heights[0, 0] = 65535
    heights.tofile("h.raw")
    heights.byteswap().tofile("big.raw")
    (hills(300, 170) * 65535).astype("<u2").tofile("wide.r16")


def floats():
    np.array([[-5, 2], [np.nan, 812.5]], "<f4").tofile("h.r32")
    np.array([[-0.002, 0], [1, 1.004]], "<f4").tofile("over.r32")
    np.array([[0, 0.5, 900], [0, 0.25, 800], [0, 0, 700]], "<f4").tofile("shore.r32")


def colours():
    save("h.png", [[[1, 134, 160], [1, 173, 177]]] * 2, np.uint8)
    save("t.png", [[[128, 0, 0], [131, 232, 64]]] * 2, np.uint8)
    save("grey.png", [[[9, 9, 9], [7, 7, 7]]] * 2, np.uint8)
    save("mono.png", np.eye(2))


def dome_with_voids():
    x, y = np.meshgrid(np.arange(90), np.arange(70))
    heights = 900 + 3 * x - (x - 40) ** 2 / 9 - (y - 30) ** 2 / 7.0
    heights[20:41, 30:52] = heights[60:, :9] = np.nan
    heights[0, 0] = 2000
    heights.astype("<f4").tofile("h.r32")


def write_exr(path, channels, tile=None):
    """Uncompressed, of halves, with its data window off the origin."""
    def attribute(name, kind, value):
        return f"{name}\0{kind}\0".encode() + struct.pack("<i", len(value)) + value

    names, (rows, columns) = sorted(channels), next(iter(channels.values())).shape
    window = struct.pack("<4i", 3, 5, columns + 2, rows + 4)
    listed = b"".join(name.encode() + struct.pack("<xi4x2i", 1, 1, 1) for name in names) + b"\0"
    header = struct.pack("<2i", 20000630, 0x202 if tile else 2) + b"".join([
        attribute("channels", "chlist", listed), attribute("compression", "compression", b"\0"),
        attribute("dataWindow", "box2i", window), attribute("displayWindow", "box2i", window),
        attribute("lineOrder", "lineOrder", b"\0"), attribute("pixelAspectRatio", "float", struct.pack("<f", 1)),
        attribute("screenWindowCenter", "v2f", bytes(8)), attribute("screenWindowWidth", "float", struct.pack("<f", 1)),
        attribute("tiles", "tiledesc", struct.pack("<2ix", tile, tile)) if tile else b"", b"\0"])
    width, height = (tile, tile) if tile else (columns, 1)
    chunks = []
    for top in range(0, rows, height):
        for left in range(0, columns, width):
            data = np.stack([channels[name][top:top + height, left:left + width] for name in names], 1).astype("<f2")
            place = struct.pack("<4i", left // width, top // height, 0, 0) if tile else struct.pack("<i", top + 5)
            chunks.append(place + struct.pack("<i", data.nbytes) + data.tobytes())
    offsets = len(header) + 8 * len(chunks) + np.cumsum([0] + [len(chunk) for chunk in chunks[:-1]])
    Path(path).write_bytes(header + offsets.astype("<u8").tobytes() + b"".join(chunks))


def exr_images():
    """Each sample is its column plus 40 times its row."""
    ramp = np.arange(800).reshape(20, 40)
    ramp.astype("<f4").tofile("ramp.f32")
    write_exr("rgba.exr", {"R": ramp, "G": ramp, "B": ramp, "A": ramp > 0})
    write_exr("tiled.exr", {"height": ramp}, tile=16)
    write_exr("layers.exr", {"flow": ramp * 0, "height": ramp})


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
