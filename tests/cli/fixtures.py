"""Helpers for the command-line tests, which write their own small files."""
import json
from pathlib import Path

import numpy as np
from PIL import Image

from agree import read_pfm  # noqa: F401


def save(path, samples, dtype=np.uint16, **options):
    Image.fromarray(np.asarray(samples).astype(dtype)).save(path, **options)


def load(path):
    return np.asarray(Image.open(path)).astype(int)


def hills(columns, rows):
    """Smooth ground in 0..1 that is not symmetric."""
    x, y = np.meshgrid(np.arange(columns), np.arange(rows))
    waves = np.sin(x / 9 + np.cos(y / 13)) + np.cos(y / 7 + x / 23) + 0.3 * np.sin(x / 2.3) * np.cos(y / 3.1)
    return (waves + 2.3) / 4.6


def script(path, **sections):
    Path(path).write_text(json.dumps(sections))


def flip_byte(path, offset):
    data = bytearray(Path(path).read_bytes())
    data[offset] ^= 1
    Path(path).write_bytes(data)
