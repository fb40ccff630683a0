"""Checks for cameras.bats."""
import json
import re
from pathlib import Path

import numpy as np
from osgeo import gdal
from PIL import Image

import by_name
from fixtures import hills, load, read_pfm, script
from geo_fixtures import geo, geojson
from lenses import CAMERAS, OFF_CENTRE, STRONG, Camera, ground_at, on_ground, outlines, read_flow
from runs import complaints_of, frames_of, overfly, poses_of

HEIGHTS, CELL, SIZE = (300 * hills(90, 70)).astype("f4"), 20, (320, 240)
PLACE = {"position": [700, 620, -150], "yaw": 12, "pitch": -32, "roll": 6}


def scene(kind, **sections):
    np.save("ground.npy", HEIGHTS)
    return {"terrain": {"heightmap": "ground.npy", "cell_size": CELL}, "image": dict(zip(("width", "height"), SIZE)),
            "camera": PLACE | CAMERAS[kind]} | sections


def measured(keys, passes, *options):
    """The cameras of its frames. Their files are in frames/."""
    cameras = [Camera(pose, *SIZE) for pose in poses_of(keys)]
    overfly("render", "scene.json", "--passes", passes, *options)
    return cameras


def depth_is_on_the_ground():
    for kind in CAMERAS:
        for style in "plain", "natural":
            camera, = measured(scene(kind, appearance={"style": style}), "depth,normal,class")
            depth = read_pfm("frames/depth_000000.pfm")
            seen = np.isfinite(depth)
            points = camera.points(np.where(seen, depth, 0))[seen]
            misses = np.linalg.norm(camera.project(on_ground(points, HEIGHTS, CELL)) - camera.pixels()[seen], axis=1)
            assert seen.mean() > 0.03 and np.quantile(misses, 0.995) < 0.02, kind
            assert outlines(depth)[seen][misses > 0.1].all(), kind
            assert np.array_equal(seen, load("frames/normal_000000.png").any(axis=2)), kind
            assert style == "natural" or np.array_equal(seen, load("frames/class_000000.png") == 1), kind


def water_and_walls_are_where_they_belong():
    for kind in CAMERAS:
        keys = scene(kind, appearance={"edge": "block", "water": 120, "detail": 0})
        keys["camera"] |= {"position": [700, 420, -450], "pitch": -25}
        camera, = measured(keys, "depth,class")
        depth, classes = read_pfm("frames/depth_000000.pfm"), load("frames/class_000000.png")
        points = camera.points(np.where(np.isfinite(depth), depth, 0))
        assert (classes == 2).sum() > 100 and np.quantile(np.abs(points[classes == 2][:, 1] - 120), 0.95) < 0.01, kind
        assert (classes == 7).sum() > 100 and np.quantile(np.abs(points[classes == 7][:, 2]), 0.9) < 0.2, kind


def flow_follows_from_depth_and_poses():
    steps = [{"walk": 40, "strafe": 15, "yaw": 4, "pitch": 1, "frames": 2}]
    for kind in CAMERAS:
        zoom = {"view_height": 800} if kind == "orthographic" else {"fov_y": 40} if kind == "perspective" else {}
        cameras = measured(scene(kind, steps=[steps[0] | zoom]), "depth,flow")
        depth, flow = read_pfm("frames/depth_000001.pfm"), read_flow("frames/flow_000001.flo")
        is_sky = np.isinf(depth)
        expected = cameras[2].project(cameras[1].points(np.where(is_sky, 1e12, depth))) - cameras[1].pixels()
        if kind == "equirectangular":
            expected[..., 0] = (expected[..., 0] + SIZE[0] / 2) % SIZE[0] - SIZE[0] / 2
        if kind == "orthographic":
            expected[is_sky] = 0
        assert np.abs(flow - expected).max() < 0.001 and np.abs(flow).mean() > 0.3, kind
        assert not read_flow("frames/flow_000002.flo").any()

    measured(scene("perspective", steps=[{"yaw": 180}]), "flow")
    assert (read_flow("frames/flow_000000.flo") > 1e9).all()


def flow_allows_for_the_curve():
    keys = scene("perspective", steps=[{"walk": 200}])
    keys["terrain"]["curvature"] = {"radius": 5000, "refraction": 0}
    now, then = measured(keys, "depth,flow")
    depth = read_pfm("frames/depth_000000.pfm")
    seen = np.isfinite(depth)
    points = now.points(np.where(seen, depth, 0))[seen]
    for camera, sign in (now, 1), (then, -1):
        points[:, 1] += sign * ((points - camera.eye)[:, ::2] ** 2).sum(axis=1) / 10000
    assert np.abs(then.project(points) - now.pixels()[seen] - read_flow("frames/flow_000000.flo")[seen]).max() < 0.001


def middle_of(weights):
    return np.array([(weights * place).sum() for place in np.indices(weights.shape)[::-1]]) / weights.sum()


def tracks_and_labels_land_on_their_places():
    place = np.array([900, ground_at(HEIGHTS, CELL, np.array(900), np.array(330)), 330])
    geojson("dot.geojson", [[899.9, 330], [900.1, 330]])
    bare = {"palette": [[0, "#404040"]], "detail": 0}
    for kind in CAMERAS:
        expected = Camera(poses_of(scene(kind))[0], *SIZE).project(place)
        for overlay in ({"tracks": [{"file": "dot.geojson", "color": "#ff0000", "width": 20}]},
                        {"labels": [{"text": " ", "color": "#ff0000", "at": {"x": 900, "z": 330}}]}):
            picture, = frames_of(scene(kind, appearance=bare | overlay))
            redness = np.maximum(picture[..., 0] - picture[..., 1] - 20, 0)
            found = middle_of(redness)
            assert abs(found[0] - expected[0]) < 0.35, (kind, overlay, found, expected)
            assert "labels" in overlay or abs(found[1] - expected[1]) < 0.6, (kind, found, expected)


def a_panorama_has_no_seam():
    """A turn moves the facets' joins over the ground, and must change no more than resampling does."""
    for projection, height in ("equirectangular", 360), ("cylindrical", 240):
        keys = scene("equirectangular", image={"width": 720, "height": height}, appearance={"clouds": 0.4},
                     steps=[{"yaw": 193}])
        keys["camera"] = {"projection": projection, "position": {"x": 900, "z": 700, "above_ground": 150}}
        first, turned = frames_of(keys)
        change = np.abs(np.roll(turned, 2 * 193, axis=1) - first)
        assert change.mean() < 1.5 and change.mean(axis=(0, 2)).max() < 3, change.mean(axis=(0, 2)).max()
        steps = np.abs(first - np.roll(first, 1, axis=1)).mean(axis=(0, 2))
        assert steps[0] < 1.3 * np.median(steps[np.r_[-9:9]])


def spheres_say_so():
    script("scene.json", **scene("equirectangular", image={"width": 64, "height": 32}))
    for name in "sphere.jpg", "sphere.png":
        overfly("render", "scene.json", "-o", name)
        assert Image.open(name).size == (64, 32)
        xmp = dict(re.findall(r'GPano:(\w+)="(.*?)"', Path(name).read_bytes().decode("latin-1")))
        assert xmp["ProjectionType"] == "equirectangular" and xmp["FullPanoWidthPixels"] == "64"
        assert [float(xmp[f"Pose{angle}Degrees"]) for angle in ("Heading", "Pitch", "Roll")] == [12, -32, 6]
    assert "GPano" in Image.open("sphere.png").info["XML:com.adobe.xmp"]


def a_map_lies_on_its_source():
    holed = HEIGHTS.copy()
    holed[:9, :50] = holed[30:, :14] = holed[60:] = -9999
    second = 1 / 3600
    for heights, transform, crs in ((HEIGHTS, (412345.5, 20, 0, 5123456.25, 0, -20), "EPSG:32632"),
                                    (HEIGHTS, (8 - second / 2, second, 0, 46 + second / 2, 0, -second), "EPSG:4326"),
                                    (holed, (900000, 60, 0, 700000, 0, -45), "EPSG:2227")):
        geo("dem.tif", heights, transform, crs, nodata=-9999, unit="m")
        overfly("render", "dem.tif", "--map", "--passes", "color,depth,class", "--depth-format", "tif", "-o", "map.tif")
        for name in "map.tif", "map_depth.tif", "map_class.tif":
            written = gdal.Open(name)
            assert np.allclose(written.GetGeoTransform(), transform, rtol=1e-15, atol=0), written.GetGeoTransform()
            assert written.GetSpatialRef().GetAuthorityCode(None) == crs[5:]
        pose, = map(json.loads, overfly("poses", "dem.tif", "--map").stdout.splitlines())
        found = pose["position"][1] - gdal.Open("map_depth.tif").ReadAsArray()
        assert np.array_equal(np.isnan(found), heights == -9999) and np.nanmax(np.abs(found - heights)) < 0.002
        colors = gdal.Open("map.tif").ReadAsArray()
        assert len(colors) == 3 or np.array_equal(colors[3], 255 * (heights > -9999))
        assert (len(colors) == 4) == (heights is holed)

    geo("dem.tif", HEIGHTS, (412345.5, 20, 0, 5123456.25, 0, -20))
    overfly("render", "dem.tif", "--map", "--size", "450x280", "--set", "appearance.background=#f0f", "-o", "big.tif")
    assert np.allclose(gdal.Open("big.tif").GetGeoTransform(), (412345.5, 4, 0, 5123456.25, 0, -5), rtol=1e-12)
    red, green, _ = gdal.Open("big.tif").ReadAsArray().astype(int)
    assert (red - green).max() < 40


def a_turned_plan_is_placed_too():
    geo("dem.tif", HEIGHTS, (400000, 20, 0, 5000000, 0, -20))
    script("scene.json", terrain={"heightmap": "dem.tif"}, image={"width": 64, "height": 48},
           camera={"projection": "orthographic", "yaw": 30, "pitch": -90, "view_height": 500})
    overfly("render", "scene.json", "-o", "plan.tif")
    camera = Camera(json.loads(overfly("poses", "scene.json").stdout), 64, 48)
    x, _, z = camera.rays(np.array([10.0, 7.0]))[0]
    assert np.allclose(gdal.ApplyGeoTransform(gdal.Open("plan.tif").GetGeoTransform(), 10.5, 7.5),
                       (400010 + x, 5000000 - 20 * len(HEIGHTS) + 10 + z), rtol=0, atol=1e-4)
    overfly("render", "scene.json", "--set", "camera.pitch=-60", "-o", "oblique.tif")
    assert gdal.Open("oblique.tif").GetGeoTransform(can_return_null=True) is None


def an_orthographic_camera_frames_the_terrain():
    for pitch in -90, -35, -5:
        keys = scene("orthographic")
        keys["camera"] = {"projection": "orthographic", "yaw": 50, "pitch": pitch}
        measured(keys, "depth")
        rows, columns = np.nonzero(np.isfinite(read_pfm("frames/depth_000000.pfm")))
        assert 0 < rows.min() and rows.max() < SIZE[1] - 1 and 0 < columns.min() and columns.max() < SIZE[0] - 1
        assert max(np.ptp(columns) / SIZE[0], np.ptp(rows) / SIZE[1]) > 0.9


def listed_poses_draw_the_same_frames():
    for kind in CAMERAS:
        keys = scene(kind, appearance={"style": "plain"},
                     steps=[{"yaw": 9, "frames": 2} | ({"view_height": 500} if kind == "orthographic" else {})])
        Path("list.jsonl").write_text("".join(json.dumps(pose) + "\n" for pose in poses_of(keys)))
        frames, lens = frames_of(keys), {key: value for key, value in CAMERAS[kind].items() if key != "intrinsics"}
        listed = keys | {"camera": lens, "steps": [{"poses": "list.jsonl"}]}
        assert np.array_equal(frames_of(listed)[1:], frames), kind
        assert "not read" not in complaints_of(listed)


def matrices_agree_with_the_pixels():
    point = np.array([900, 140, 400])
    for kind in "intrinsics", "orthographic":
        pose, = poses_of(scene(kind))
        x, y, depth, w = np.array([*point, 1]) @ pose["view_projection"]
        assert np.allclose((np.array([x, -y]) / w + 1) / 2 * SIZE - 0.5, Camera(pose, *SIZE).project(point))
        assert 0 < depth / w < 1
    opencv = poses_of(scene("distorted"))[0]["opencv"]
    assert opencv["intrinsics"] == [[228, 0, 163.5], [0, 221, 116.25], [0, 0, 1]]
    assert opencv["distortion"] == STRONG["distortion"]


def exports_describe_each_lens():
    def export(kind, name, status=0, **sections):
        script("scene.json", **scene(kind, **sections))
        result = overfly("poses", "scene.json", "--format", name, status=status)
        return result.stderr if status else result.stdout.decode()

    assert "PINHOLE 320 240 310 260 131.75 141\n" in export("intrinsics", "colmap")
    line = "FULL_OPENCV 320 240 228 221 164 116.75 -0.36 0.16 0.003 -0.002 -0.03 0 0 0\n"
    assert line in export("distorted", "colmap")
    top = json.loads(export("distorted", "nerfstudio"))
    assert [top[key] for key in ("k1", "k2", "p1", "p2", "k3", "cx")] == [*STRONG["distortion"], 164]
    lines = (json.dumps(PLACE | {"intrinsics": lens}) for lens in (STRONG, OFF_CENTRE))
    Path("list.jsonl").write_text("\n".join(lines))
    mixed = json.loads(export("perspective", "nerfstudio", steps=[{"poses": "list.jsonl"}]))
    assert not {"cx", "k1", "fl_x"} & set(mixed) and [frame["k1"] for frame in mixed["frames"]] == [0, -0.36, 0]
    assert json.loads(export("equirectangular", "nerfstudio"))["camera_model"] == "EQUIRECTANGULAR"
    assert json.loads(export("orthographic", "gltf"))["cameras"][0]["orthographic"]["xmag"] == 600
    assert "COLMAP has no orthographic camera" in export("orthographic", "colmap", 2)
    assert "nerfstudio has no cylindrical camera" in export("cylindrical", "nerfstudio", 2)
    assert "glTF has no panoramic camera" in export("cylindrical", "gltf", 2)


def a_lens_that_folds_sees_nothing_in_its_corners():
    keys = scene("distorted")
    keys["camera"]["intrinsics"] = STRONG | {"distortion": [-0.5, 0, 0, 0, 0]}
    measured(keys, "color,depth,flow")
    assert not load("frames/frame_000000.png")[-1, 0].any() and load("frames/frame_000000.png")[120, 160].any()
    assert np.isinf(read_pfm("frames/depth_000000.pfm")[-1, 0])


if __name__ == "__main__":
    by_name.call(globals())
