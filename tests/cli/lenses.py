"""Every kind of camera, worked out afresh from a line of `overfly poses`, and the ground that it looks at."""
import numpy as np

STRONG = {"fx": 228, "fy": 221, "cx": 163.5, "cy": 116.25, "distortion": [-0.36, 0.16, 0.003, -0.002, -0.03]}
OFF_CENTRE = {"fx": 310, "fy": 260, "cx": 131.25, "cy": 140.5}
CAMERAS = {"perspective": {}, "intrinsics": {"intrinsics": OFF_CENTRE}, "distorted": {"intrinsics": STRONG},
           "orthographic": {"projection": "orthographic", "view_height": 900},
           "cylindrical": {"projection": "cylindrical", "fov_x": 200},
           "equirectangular": {"projection": "equirectangular"}}


def distort(x, y, coefficients):
    k1, k2, p1, p2, k3 = coefficients
    r2 = x * x + y * y
    gain = 1 + r2 * (k1 + r2 * (k2 + r2 * k3))
    return x * gain + 2 * p1 * x * y + p2 * (r2 + 2 * x * x), y * gain + p1 * (r2 + 2 * y * y) + 2 * p2 * x * y


class Camera:
    """Pixels' centres are at whole numbers."""

    def __init__(self, pose, width, height):
        self.kind, self.size = pose.get("camera", "perspective"), np.array([width, height])
        self.eye, self.axes = np.array(pose["position"]), np.array([pose["right"], pose["up"], pose["look"]])
        self.axes = self.axes * [[1], [-1], [1]]
        lens = pose.get("intrinsics", {})
        self.distortion = lens.get("distortion", [0] * 5)
        self.centre = np.array([lens["cx"], lens["cy"]]) if lens else (self.size - 1) / 2
        if lens:
            self.focal = np.array([lens["fx"], lens["fy"]])
        elif self.kind == "orthographic":
            self.focal = self.size / [pose["view_width"], pose["view_height"]]
        elif self.kind == "equirectangular":
            self.focal = self.size / [2 * np.pi, np.pi]
        elif self.kind == "cylindrical":
            self.focal = np.full(2, width / np.radians(pose["fov_x"]))
        else:
            self.focal = np.full(2, height / 2 / np.tan(np.radians(pose["fov_y"] / 2)))

    def pixels(self):
        return np.dstack(np.meshgrid(*map(np.arange, self.size))).astype(float)

    def rays(self, pixels):
        """Their starts, and their steps for each unit of depth."""
        u, v = np.moveaxis((pixels - self.centre) / self.focal, -1, 0)
        start, x, y, z = np.zeros((*u.shape, 3)), u, v, np.ones_like(u)
        if self.kind == "orthographic":
            start, x, y = np.stack([u, v, 0 * u], -1), 0 * u, 0 * u
        elif self.kind == "perspective":
            for _ in range(200 * any(self.distortion)):
                drawn = distort(x, y, self.distortion)
                x, y = x + u - drawn[0], y + v - drawn[1]
        else:
            dip = np.arctan(v) if self.kind == "cylindrical" else v
            x, y, z = np.cos(dip) * np.sin(u), np.sin(dip), np.cos(dip) * np.cos(u)
        return self.eye + start @ self.axes, np.stack([x, y, z], -1) @ self.axes

    def points(self, depth):
        starts, steps = self.rays(self.pixels())
        return starts + steps * depth[..., None]

    def project(self, points):
        x, y, z = np.moveaxis((points - self.eye) @ self.axes.T, -1, 0)
        if self.kind == "perspective":
            x, y = distort(x / z, y / z, self.distortion)
        elif self.kind != "orthographic":
            slope = y / np.hypot(x, z)
            x, y = np.arctan2(x, z), slope if self.kind == "cylindrical" else np.arctan(slope)
        return np.stack([x, y], -1) * self.focal + self.centre


def ground_at(heights, cell, x, z):
    """Of the triangles, which split each cell from its north-west corner."""
    rows, columns = heights.shape
    across, down = np.clip(x / cell, 0, columns - 1 - 1e-9), np.clip(rows - 1 - z / cell, 0, rows - 1 - 1e-9)
    column, row = across.astype(int), down.astype(int)
    east, south = across - column, down - row
    most, least = np.maximum(east, south), np.minimum(east, south)
    corner = np.where(east > south, heights[row, column + 1], heights[row + 1, column])
    return (1 - most) * heights[row, column] + (most - least) * corner + least * heights[row + 1, column + 1]


def on_ground(points, heights, cell):
    return np.stack([points[:, 0], ground_at(heights, cell, points[:, 0], points[:, 2]), points[:, 2]], -1)


def outlines(depth):
    """Where one surface ends in front of another, or of the sky."""
    around = np.lib.stride_tricks.sliding_window_view(np.pad(depth, 1, mode="edge"), (3, 3))
    return around.max(axis=(2, 3)) > 1.015 * around.min(axis=(2, 3))


def read_flow(path):
    assert open(path, "rb").read(4) == b"PIEH"
    width, height = np.fromfile(path, "<i4", 3)[1:]
    return np.fromfile(path, "<f4", offset=12).reshape(height, width, 2)
