"""Fixtures and checks for png.bats."""
import struct
import zlib
from pathlib import Path

import numpy as np
from PIL import Image

import by_name


def write_noise(path):
    Image.fromarray(np.random.RandomState(1).randint(0, 256, (768, 768, 3), np.uint8)).save(path, compress_level=0)


def chunks(png):
    offset = 8
    while offset < len(png):
        size, = struct.unpack_from(">I", png, offset)
        checked, offset = png[offset + 4:offset + 8 + size], offset + 12 + size
        assert png[offset - 4:offset] == struct.pack(">I", zlib.crc32(checked))
        yield checked[:4], checked[4:]


def holds_the_pixels_of(png_path, ppm_path):
    """zlib checks what stb and Pillow pass over: that the stream ends, and its checksum."""
    expected = Image.open(ppm_path)
    stream = b"".join(content for kind, content in chunks(Path(png_path).read_bytes()) if kind == b"IDAT")
    assert len(zlib.decompress(stream)) == (3 * expected.width + 1) * expected.height
    assert Image.open(png_path).tobytes() == expected.tobytes()


if __name__ == "__main__":
    by_name.call(globals())
