"""Files for mosaic.bats."""
import os
import shutil

import numpy as np

from geo_fixtures import UTM, geo, peak


def placed(column, row, cell=30):
    return UTM[0] + 30 * column, cell, 0, UTM[3] - 30 * row, 0, -cell


os.mkdir("tiles")
os.mkdir("ortho")
for name, first, end in ("west", 0, 32), ("east", 32, 65):
    geo(f"tiles/{name}.tif", peak(65, 65)[:, first:end], placed(first, 0))
    geo(f"ortho/{name}.png", np.full((3, 65, end - first), 90 + first), placed(first, 0), dtype="u1", driver="PNG")
shutil.make_archive("tiles", "zip", ".", "tiles")
geo("lidar.tif", np.full((48, 48), 101), placed(20, 30, 7.5))
geo("newer_lidar.tif", np.full((48, 48), 102), placed(20, 30, 7.5))
