"""Checks for curvature.bats. The sums here are in doubles, and share nothing with the renderer's."""
import json
import os
import subprocess

import numpy as np

import by_name
from fixtures import hills, load, read_pfm, script
from geo_fixtures import geo
from reference import basis

BEND = (1 - 0.13) / (2 * 6371000)
PLAIN = {"style": "plain"}


def overfly(*arguments):
    return subprocess.check_output([os.environ["OVERFLY"], *arguments], text=True)


def write_scene(heights, cell, size, curvature=True, **sections):
    np.asarray(heights, "<f4").tofile("ground.r32")
    terrain = {"heightmap": "ground.r32", "raw": {"size": np.shape(heights)[::-1]}, "cell_size": cell,
               "height_scale": 1, "curvature": curvature}
    script("scene.json", terrain=terrain, image={"width": size[0], "height": size[1]}, **sections)


def render(*scene, passes="depth", **sections):
    write_scene(*scene, **sections)
    overfly("render", "scene.json", "--passes", passes, "-o", "view.png", "-q")
    return load("view.png") if passes == "color" else read_pfm("view_depth.pfm")


def rays_of(camera, size, nudge=(0, 0)):
    right, up, look = basis(camera.get("yaw", 0), camera.get("pitch", 0), camera.get("roll", 0))
    pixels = np.dstack(np.meshgrid(*map(np.arange, size))) + 0.5 - np.divide(size, 2) + nudge
    screen = pixels * np.tan(np.radians(camera["fov_y"] / 2)) / (size[1] / 2)
    return look + screen[..., :1] * right - screen[..., 1:] * up


def skyline(depth, camera):
    """The slope of the highest ray that meets anything."""
    rays = rays_of(camera, depth.shape[::-1])[np.isfinite(depth)]
    return (rays[:, 1] / np.hypot(rays[:, 0], rays[:, 2])).max()


def horizons_dip():
    camera = {"position": [2000, 1000, 0], "pitch": -1.2, "fov_y": 1}
    for curvature, radius, k in (True, 6371000, 0.13), ({"radius": 3e6, "refraction": -0.1}, 3e6, -0.1):
        for heights, appearance in (np.zeros((200, 5)), PLAIN), (np.full((2, 5), -50), {"water": 0}):
            depth = render(heights, 1000, (3, 1000), curvature, camera=camera, appearance=appearance)
            dip = -skyline(depth, camera)
            assert abs(dip / np.sqrt(2 * 1000 * (1 - k) / radius) - 1) < 0.002, (curvature, appearance, dip)


def peak_sinks():
    """From 100 m, the horizon is 38 km away, and at 150 km it hides all that is under 853 m."""
    camera = {"position": [2000, 100, 0], "pitch": -0.2, "fov_y": 1}
    for floor, appearance in (0, PLAIN), (-3000, {"water": 0}):
        for top, curvature, shows in (800, False, True), (800, True, False), (900, True, True):
            heights = np.full((161, 5), floor)
            heights[10] = top
            depth = render(heights, 1000, (3, 400), curvature, camera=camera, appearance=appearance)
            assert (np.abs(depth - 150000) < 500).any() == shows, (appearance, top, curvature)


def cast_ground(heights, cell, bend, eye, rays):
    rows, columns = heights.shape
    x, z = np.meshgrid(np.arange(columns) * cell - eye[0], np.arange(rows - 1, -1, -1) * cell - eye[2])
    points = np.dstack([x, heights - eye[1] - bend * (x * x + z * z), z])
    corners = points[:-1, :-1], points[:-1, 1:], points[1:, 1:], points[1:, :-1]
    a, b, c = (np.vstack([corners[i].reshape(-1, 3), corners[j].reshape(-1, 3)]) for i, j in ((0, 0), (1, 2), (2, 3)))
    faces = np.cross(b - a, c - a)
    facing = rays @ faces.T
    u, v = rays @ np.cross(c, a).T / facing, rays @ np.cross(a, b).T / facing
    return np.where((facing < 0) & (u >= 0) & (v >= 0) & (u + v <= 1), (a * faces).sum(axis=1) / facing, np.inf).min(1)


def cast_level(level, bend, eye, rays):
    a, b, c = bend * (rays[:, 0] ** 2 + rays[:, 2] ** 2), rays[:, 1], eye[1] - level
    depth = (-b - np.sqrt(b * b - 4 * a * c)) / (2 * a)
    return np.where(depth > 0, depth, np.inf)


def cast_south_wall(heights, cell, bend, eye, rays):
    """Of a block, for an eye that is south of it. The floor hides what is behind it."""
    depth = -eye[2] / rays[:, 2]
    x, y, _ = (eye + rays * depth[:, None]).T
    edge = np.arange(heights.shape[1]) * cell
    top = np.interp(x, edge, heights[-1] - bend * ((edge - eye[0]) ** 2 + eye[2] ** 2), left=np.nan, right=np.nan)
    base = heights.min() - 0.03 * cell * (min(heights.shape) - 1)
    depth = np.minimum(np.where(y < top, depth, np.inf), cast_ground(heights, cell, bend, eye, rays))
    return np.where(cast_level(base, bend, eye, rays) < depth, np.inf, depth)


def ray_caster_agrees():
    """On a small planet. Right means as the caster has it, through some point very near each pixel's centre."""
    size, cell, bend = (48, 30), 100, 1 / (2 * 8000)
    heights = (hills(54, 54)[::3, ::3] * 150).astype("f4").astype(float)
    island = np.pad(heights[1:-1, 1:-1], 1, constant_values=-40)
    inside = {"position": [300, 260, 200], "yaw": 40, "pitch": -15, "roll": 20, "fov_y": 40}
    cases = [
        (heights, PLAIN, inside, cast_ground),
        (heights, PLAIN, {"position": [-900, 500, 2500], "yaw": 130, "pitch": -22, "fov_y": 20}, cast_ground),
        (island, {"water": 0}, {"position": [800, 60, -1300], "pitch": -6, "fov_y": 12},
         lambda *scene: np.minimum(cast_ground(*scene), cast_level(0, *scene[2:]))),
        (heights, {"edge": "block"}, {"position": [800, 200, -900], "pitch": -14, "fov_y": 30}, cast_south_wall),
        (heights, {"edge": "block"}, {"position": [800, 20, -1700], "pitch": -6, "fov_y": 9}, cast_south_wall),
    ]
    for ground, appearance, camera, cast in cases:
        depth = render(ground, cell, size, {"radius": 8000, "refraction": 0}, camera=camera, appearance=appearance)
        with np.errstate(all="ignore"):
            casts = np.array([cast(ground, cell, bend, np.array(camera["position"]),
                                   rays_of(camera, size, nudge).reshape(-1, 3)).reshape(depth.shape)
                              for nudge in np.array([(-1, -1), (1, -1), (-1, 1), (1, 1)]) / 64])
        wrong = (depth < casts.min(axis=0) * 0.9999) | (depth > casts.max(axis=0) * 1.0001)
        assert wrong.sum() <= 1 and 0.1 < np.isfinite(depth).mean() < 0.95, (camera, wrong.sum())


def true_points(camera, bend, *options):
    """East, height and north of what each pixel sees, with the drop added back; and that drop."""
    overfly("render", "scene.json", "--passes", "depth", "-o", "view.png", "-q", *options)
    depth = read_pfm("view_depth.pfm")
    east, up, north = (rays_of(camera, depth.shape[::-1]) * depth[..., None])[np.isfinite(depth)].T
    drop = bend * (east * east + north * north)
    return *(np.array([east, up + drop, north]) + np.array(camera["position"])[:, None]), drop


def land_sinks():
    """A mound that only the fine file has, on a plain, on a small planet."""
    def mound(east, north):
        return 60 * np.exp(-((east - 1600) ** 2 + (north - 1600) ** 2) / 150 ** 2)

    for name, cell, west, side in ("coarse", 50, 0, 65), ("fine", 10, 1000, 121), ("whole", 10, 0, 321):
        line = west + cell * np.arange(side)
        geo(f"{name}.tif", mound(*np.meshgrid(line, line)) * (name != "coarse"),
            (500000 + west - cell / 2, cell, 0, 5003200 - west + cell / 2, 0, -cell))
    camera, bend = {"position": [1600, 900, 100], "pitch": -35, "fov_y": 20}, 1 / (2 * 10000)
    curvature = {"radius": 10000, "refraction": 0}
    for terrain in {"heightmap": ["coarse.tif", "fine.tif"]}, {"heightmap": "whole.tif", "paged": True}:
        script("scene.json", terrain=terrain | {"curvature": curvature}, camera=camera, appearance=PLAIN,
               image={"width": 64, "height": 48, "lod": 0.25})
        east, height, north, drop = true_points(camera, bend)
        assert height.max() > 50 and drop.max() > 200 and np.abs(height - mound(east, north)).max() < 2, terrain

    camera = {"position": [1600, 900, 3000], "pitch": -30, "fov_y": 20}
    script("scene.json", terrain={"heightmap": "whole.tif", "curvature": curvature}, camera=camera,
           image={"width": 64, "height": 48, "geometry": "visible"})
    _, height, north, drop = true_points(camera, bend)
    assert north.min() > 3200 and drop.max() > 600 and np.abs(height).max() < 100, (drop.max(), np.abs(height).max())


def shadows_shorten():
    """A ridge of 1000 m, under a sun at 10 degrees, shades 5.7 km of a flat world and 3.4 km of this one."""
    heights = np.zeros((41, 81))
    heights[:, :2] = 1000

    def brightness(distance, curvature):
        appearance = {"sun": {"azimuth": 270, "elevation": 10}, "haze": 0, "palette": [[0, "#808080"]], "edge": "block"}
        return render(heights, 100, (8, 8), curvature, passes="color", appearance=appearance,
                      camera={"position": [distance, 500, 2000], "pitch": -90, "fov_y": 5})[..., 0].mean()

    curved = {"radius": 15000, "refraction": 0}
    assert brightness(4500, curved) > 1.2 * max(brightness(4500, False), brightness(2500, curved))


def shores_keep_to_true_heights():
    """The middle of a 20 km cell is drawn 14 m under the curve."""
    for pitch in -90, -30:
        camera = {"position": [210000, 30000, 210000], "pitch": pitch, "fov_y": 8}
        for height, is_wet in (4, False), (0, True):
            ground = np.full((41, 41), height)
            water = {"level": 0, "color": "#ff0000", "clarity": 1e-6}
            appearance = {"water": water, "edge": "block", "haze": 0, "palette": [[0, "#00ff00"]]}
            color = render(ground, 20000, (64, 40), passes="color", camera=camera, appearance=appearance)
            assert ((color[..., 1] < color[..., 0]) == is_wet).all(), (pitch, height)


def overlays_sink():
    camera = {"position": [5000, 300, 0], "pitch": -0.7, "fov_y": 1.2}
    size = 60, 360
    slopes = rays_of(camera, size)[:, 30, 1] / rays_of(camera, size)[:, 30, 2]
    for floor, water in (0, None), (-3000, 0):
        for distance, shows in (30000, True), (150000, False):
            script("way.geojson", type="LineString", coordinates=[[4000, distance], [6000, distance]])
            track = {"tracks": [{"file": "way.geojson", "color": "#ff00ff", "width": 5}]}
            label = {"labels": [{"text": "o", "at": [5000, 0, distance], "color": "#ff00ff"}]}
            for overlay in track, label:
                color = render(np.full((161, 11), floor), 1000, size, passes="color", camera=camera,
                               appearance={"water": water, "shadows": False} | overlay)
                rows = np.nonzero((color[..., 0] - color[..., 1] > 150).any(axis=1))[0]
                expected = np.abs(slopes + 300 / distance + BEND * distance).argmin()
                assert abs(rows.max() - expected) <= 2 if shows else rows.size == 0, (water, overlay, rows, expected)


def framing_holds():
    for width in 3e4, 3e5, 1.2e6, 4e7:
        for camera in {}, {"look_at": [width / 2, 0, width / 2], "fov_y": 25}:
            ground = np.isfinite(render(np.zeros((65, 65)), width / 64, (120, 60), camera=camera, appearance=PLAIN))
            assert ground.mean() > 0.1, (width, camera, ground.mean())
            assert width > 1e6 or not (ground[[0, -1]].any() or ground[:, [0, -1]].any()), (width, camera)
    write_scene(hills(33, 33) * 900, 1000, (120, 60), steps=[{"look_at": [0, 0, 0], "frames": 2}])
    assert overfly("poses", "scene.json") == overfly("poses", "scene.json", "--set=terrain.curvature=false")


def bodies_are_told_apart():
    def notes(cell, *keys):
        write_scene(np.zeros((11, 11)), cell, (8, 8), False, appearance=PLAIN)
        info = json.loads(overfly("info", "--json", "scene.json", *(f"--set=terrain.{key}" for key in keys)))
        return " ".join(info["assumed"] + info["found"])

    moon = "crs=+proj=eqc +R=1737400", "origin=[0, 0]"
    assert "curv" not in notes(3000) + notes(10000, "curvature=true")
    assert "Earth's curve lowers the ground by 683 m over these 100 km; set terrain.curvature" in notes(10000)
    assert "body's curve lowers the ground by 259 m over these 30 km" in notes(3000, *moon)
    assert "radius of 1737400, and refraction 0" in notes(3000, *moon, "curvature=true")
    assert "radius of 5000," in notes(3000, *moon, "curvature=true", "curvature.radius=5000")

    geo("globe.tif", np.zeros((18, 36)), (-180, 10, 0, 90, 0, -10), "EPSG:4326")
    warnings = " ".join(json.loads(overfly("info", "--json", "globe.tif", "--set=terrain.curvature=true"))["warnings"])
    assert "so much latitude" in warnings and "set terrain.curvature" not in warnings


if __name__ == "__main__":
    by_name.call(globals())
