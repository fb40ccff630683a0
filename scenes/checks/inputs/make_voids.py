#!/usr/bin/python3
"""make_voids.py FILE writes a small heightmap with 0 for its voids: a disc, a lone sample, and a bay in the edge."""
import sys

import numpy as np
from PIL import Image


def heights():
    x, y = np.meshgrid(np.arange(48), np.arange(40))
    samples = 128 + 60 * np.sin(x / 6 + np.cos(y / 9)) + 45 * np.cos(y / 5 + x / 17) + 9 * np.sin(x) * np.cos(y * 1.3)
    samples[(np.hypot(x - 30, y - 17) < 6) | (np.hypot(x - 12, y - 39) < 8)] = 0
    samples[12, 10] = 0
    return samples.astype(np.uint8)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    Image.fromarray(heights()).save(sys.argv[1])
