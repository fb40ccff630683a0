import datetime
import json
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import overfly
from support import (HILLS_SCRIPT, SCRIPT, SIZE, assert_same, command, command_passes, draw, hills, pass_of,
                     write_geotiff, write_json)

SIZE_OPTION = ("--size", "{}x{}".format(*SIZE))


@pytest.mark.filterwarnings("ignore:the plain style draws no:overfly.SceneWarning")
@pytest.mark.parametrize("key, value", [
    ("appearance.style", "natural"), ("appearance.style", "plain"), ("image.geometry", "visible")])
def test_every_pass(key, value, flight):
    scene = overfly.Scene(flight, overrides={key: value})
    expected = command_passes(flight, 7, "--set", f"{key}={value}")
    assert_same(draw(scene, 7), expected)
    assert_same({name: pass_of(scene.render(7, passes=name), name) for name in expected}, expected)


def test_poses_info_and_version(flight):
    scene = overfly.Scene(Path(flight))
    assert (len(scene), scene.size, scene.fps) == (9, SIZE, 30)
    assert [scene.pose(n) for n in range(9)] == list(map(json.loads, command("poses", flight).stdout.splitlines()))
    assert scene.info() == json.loads(command("info", "--json", flight).stdout)
    version = command("--version").stdout
    assert overfly.__version__ in version.split() and f"revision {overfly.PIXEL_REVISION}" in version


@pytest.mark.parametrize("camera", [
    {"position": [9000, 4000, 0], "yaw": 40, "pitch": -20, "roll": 5, "fov_y": 70, "far": 20000},
    {"position": {"x": 9000, "z": 9000, "above_ground": 900}, "look_at": {"x": 15000, "z": 15000}},
    {}])
def test_a_camera_stands_for_the_scripts(camera, flight):
    scene = overfly.Scene(flight)
    still = write_json("still.json", SCRIPT | {"camera": camera, "steps": []})
    assert_same(draw(scene, camera=camera), command_passes(still))
    assert_same(draw(scene), command_passes(flight))


@pytest.mark.parametrize("change, assignment", [
    ({"sun": {"elevation": 5}}, "sun.elevation=5"), ({"sun": {"azimuth": 90}}, "sun.azimuth=90"),
    ({"water": 1200}, "water=1200"), ({"haze": 3}, "haze=3"), ({"exposure": -1}, "exposure=-1"),
    ({"palette": {"snow_line": 900}}, 'palette={"snow_line": 900}')])
def test_an_appearance_changes_only_its_values_for_one_call(change, assignment, flight):
    scene = overfly.Scene(flight)
    before, changed = draw(scene, 3), draw(scene, 3, appearance=change)
    assert_same(changed, command_passes(flight, 3, "--set", f"appearance.{assignment}"))
    assert (changed["color"] != before["color"]).any()
    assert_same(draw(scene, 3), before)


def test_a_size_for_the_scene_or_for_a_call(flight):
    expected = command_passes(flight, 2, "--size", "33x21")
    assert_same(draw(overfly.Scene(flight, size=(33, 21), threads=3), 2), expected)
    assert_same(draw(overfly.Scene(flight), 2, size=np.array([33, 21])), expected)


def test_a_limit_on_memory_changes_no_pixel(flight):
    assert_same(draw(overfly.Scene(flight, memory=2 ** 33)), command_passes(flight))


@pytest.mark.parametrize("overrides", [{"camera.fov_y": np.float32(60)}, ["camera.fov_y=60"], "camera.fov_y=60"])
def test_overrides(overrides, flight):
    assert overfly.Scene(flight, overrides=overrides).pose(0)["fov_y"] == 60


def test_a_terrain_file_with_a_texture_and_a_track():
    terrain = write_geotiff("Zürich 50%.tif", hills())
    assert_same(draw(overfly.Scene(Path(terrain), size=SIZE), 90), command_passes(terrain, 90, *SIZE_OPTION))

    Image.fromarray(hills().astype(np.uint8)).save("picture.png")
    write_json("way.geojson", {"type": "LineString", "coordinates": [[-121.816, 46.853], [-121.811, 46.855]]})
    scene = overfly.Scene(terrain, size=SIZE, texture=Path("picture.png"), follow="way.geojson", seconds=2)
    assert len(scene) == 61
    assert_same(draw(scene, 40), command_passes(terrain, 40, *SIZE_OPTION, "--texture", "picture.png",
                                                "--follow", "way.geojson", "--seconds", 2))


def test_a_dict_of_pythons_and_numpys_values():
    terrain = write_geotiff("hills.tif", hills())
    noon = datetime.datetime(2025, 6, 21, 12, tzinfo=datetime.timezone(datetime.timedelta(hours=-7)))
    given = {"terrain": {"heightmap": Path(terrain), "crop": None},
             "image": {"width": np.int16(48), "height": np.array(30)},
             "appearance": {"shadows": np.False_, "sun": {"time": noon}, "haze": np.longdouble(2)},
             "camera": {"position": np.array([400, 500.5, -200], np.float32), "pitch": np.float64(-35)},
             "steps": ({"fly_to": (np.uint8(200), 600, 0), "frames": np.int64(2)},)}
    written = {"terrain": {"heightmap": terrain}, "image": {"width": 48, "height": 30},
               "appearance": {"shadows": False, "sun": {"time": "2025-06-21T12:00-07:00"}, "haze": 2},
               "camera": {"position": [400, 500.5, -200], "pitch": -35},
               "steps": [{"fly_to": [200, 600, 0], "frames": 2}]}
    assert_same(draw(overfly.Scene(given), 1), command_passes(write_json("written.json", written), 1))


@pytest.mark.filterwarnings("ignore:.*void:overfly.SceneWarning")
@pytest.mark.parametrize("terrain", [{}, {"exaggeration": 2.5}, {"voids": "open"}, {"voids": "fill"}])
def test_heights_are_as_the_same_file_and_stay_as_they_were(terrain):
    heights = hills()
    if "voids" in terrain:
        heights[8:12, 10:14] = np.nan
    before = heights.tobytes()
    heights.tofile("hills.r32")
    terrain = HILLS_SCRIPT["terrain"] | terrain
    file = {"heightmap": "hills.r32", "raw": {"size": heights.shape[::-1]}}
    script = write_json("file.json", HILLS_SCRIPT | {"terrain": terrain | file})
    assert_same(draw(overfly.Scene(HILLS_SCRIPT | {"terrain": terrain}, heights=heights)), command_passes(script))
    assert heights.tobytes() == before


def test_a_file_whose_name_is_not_utf8():
    name = write_json("vol n\udcb01.json", SCRIPT)
    assert len(overfly.Scene(name)) == 9


@pytest.mark.parametrize("lens", [{}, {"projection": "orthographic"}, {"projection": "cylindrical", "fov_x": 90},
                                  {"intrinsics": {"fx": 40, "fy": 41, "cx": 22, "cy": 15, "distortion": [-0.1] * 5}}])
def test_flow_alpha_and_normal_vectors(lens):
    keys = SCRIPT | {"appearance": {"background": "transparent"}, "camera": SCRIPT["camera"] | lens}
    command("render", write_json("a.json", keys), "--frames", 3, "--passes", "color,normal,flow", "-o", "a.png")
    frame = overfly.Scene(keys).render(3, passes=("color", "alpha", "flow", "normal_vector"))
    assert np.array_equal(np.dstack([frame.color, frame.alpha]), Image.open("a.png")) and frame.alpha.any()
    assert np.array_equal(frame.flow.ravel(), np.fromfile("a_flow.flo", "<f4", offset=12)) and frame.flow.any()
    normals = np.asarray(Image.open("a_normal.png"))
    assert np.abs(127.5 * frame.normal_vectors + 127.5 - normals)[normals.any(axis=2)].max() <= 0.501


def test_a_map():
    scene = overfly.Scene(write_geotiff("dem.tif", hills()), map=True)
    assert_same(draw(scene), command_passes("dem.tif", 0, "--map"))
    assert np.abs(scene.pose(0)["position"][1] - scene.render(passes="depth").depth - hills()).max() < 0.001
