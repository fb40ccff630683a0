"""For tests of terrain that comes in several files."""
import numpy as np

import overfly
from support import CELL, CORNER, write_geotiff

PLAIN = {"appearance.style": "plain"}


def open_scene(source, keys=None, **arguments):
    return overfly.Scene(source, size=(48, 30), threads=1, overrides=PLAIN | (keys or {}), **arguments)


def write_part(name, values, rows, columns, **arguments):
    """Those rows and columns, each as (first, end), where they lie in the file that write_geotiff makes of it all."""
    corner = CORNER[0] + columns[0] * CELL, CORNER[1] - rows[0] * CELL
    return write_geotiff(name, values[..., slice(*rows), slice(*columns)], corner=corner, **arguments)


def write_surface(name, surface, crs, corner, cell, shape, **arguments):
    """`surface` gives the height at an x and y on that map."""
    across, down = np.broadcast_to(cell, 2)
    row, column = np.indices(shape) + 0.5
    heights = surface(corner[0] + column * across, corner[1] - row * down)
    return write_geotiff(name, heights.astype(np.float32), crs, corner, cell, **arguments)


def grounds(source, places, keys=None):
    """The ground's x, y and z at each place, as a camera that stands on it has them."""
    steps = [{"fly_to": place | {"above_ground": 0}, "frames": 1} for place in places]
    script = {"terrain": {"heightmap": source}, "steps": steps}
    with open_scene(script, keys) as scene:
        return np.array([scene.pose(frame)["position"] for frame in range(1, len(places) + 1)])


def on_map(eastings, northings):
    return [{"easting": x, "northing": y} for x, y in np.broadcast(eastings, northings)]


def on_globe(longitudes, latitudes):
    return [{"lon": x, "lat": y} for x, y in np.broadcast(longitudes, latitudes)]
