"""Finer files that lie over coarser ones."""
import numpy as np
import pytest

import overfly
from mosaics import grounds, on_globe, on_map, open_scene, write_surface

UTM, WEST, NORTH = "EPSG:32610", 590000, 5190000
MIDDLE = WEST + 1600, NORTH - 1600
DATUM_SHIFT = 2


def slope(x, y):
    return 500 + 0.1 * (x - WEST) + 0.05 * (NORTH - y)


def furrows(x, y):
    """Too narrow for the coarse file to show."""
    return slope(x, y) + DATUM_SHIFT + np.sin((x - WEST) / 8)


def write_around_middle(name, surface, cell, count, **arguments):
    corner = MIDDLE[0] - cell * count / 2, MIDDLE[1] + cell * count / 2
    return write_surface(name, surface, UTM, corner, cell, (count, count), **arguments)


@pytest.fixture
def files():
    return [write_around_middle("fine.tif", furrows, 5, 160), write_around_middle("coarse.tif", slope, 80, 40)]


def test_each_file_keeps_its_own_resolution(files):
    with open_scene([write_around_middle("finest.tif", furrows, 1.25, 80), *files]) as scene:
        terrain = scene.info()["terrain"]
    assert (terrain["columns"], terrain["rows"], terrain["cell_size"]) == (40, 40, [80, 80])
    assert [inset["cell_size"] for inset in terrain["insets"]] == [[5, 5], [1.25, 1.25]]


def test_the_ground_passes_from_one_to_the_other_with_no_step(files):
    x, y = MIDDLE[0] + np.arange(-520, 40, 2.5), MIDDLE[1]
    heights = grounds(files, on_map(x, y))[:, 1]
    outside, inside = x < MIDDLE[0] - 400, x > MIDDLE[0] - 80
    np.testing.assert_allclose(heights[outside], slope(x, y)[outside], atol=1e-3)
    np.testing.assert_allclose(heights[inside], furrows(x, y)[inside], atol=0.06)
    steepest_furrow = 2.5 / 8
    assert np.abs(np.diff(heights - slope(x, y))).max() < 1.1 * steepest_furrow


def test_the_coarse_ground_shows_through_a_hole(files):
    def holed(x, y):
        return np.where(np.hypot(x - MIDDLE[0], y - MIDDLE[1]) < 150, -9999, furrows(x, y))

    write_around_middle("fine.tif", holed, 5, 160, nodata=-9999)
    assert grounds(files, on_map(*MIDDLE))[0, 1] == pytest.approx(slope(*MIDDLE), abs=1e-3)


def test_an_inset_may_reach_past_the_coarse_file(files):
    write_surface("fine.tif", furrows, UTM, (WEST - 600, NORTH - 800), 5, (160, 160))
    x, y = WEST - np.arange(120, 160, 5), NORTH - 1200
    np.testing.assert_allclose(grounds(files, on_map(x, y))[:, 1], furrows(x, y), atol=0.06)


def test_an_inset_follows_a_wide_terrain_onto_its_own_map():
    write_surface("coarse.tif", lambda x, y: 500 + 0 * x, "EPSG:4326", (6, 48), 0.05, (40, 40))
    write_surface("fine.tif", lambda x, y: 500 + 50 * (np.hypot(x - 7.5, y - 47.5) < 0.03), "EPSG:4326", (7.2, 47.8),
                  0.01, (60, 60))
    found = grounds(["coarse.tif", "fine.tif"], on_globe([7.5, 7.6], 47.5), {"terrain.curvature": True})
    np.testing.assert_allclose(found[:, 1], [550, 500], atol=0.01)


def test_the_camera_clears_what_only_the_inset_has(files):
    def tower(x, y):
        return slope(x, y) + 100 * (np.hypot(x - MIDDLE[0], y - MIDDLE[1]) < 15)

    write_around_middle("fine.tif", tower, 5, 160)
    start = {"easting": MIDDLE[0], "northing": MIDDLE[1] - 200, "above_ground": 20}
    script = {"terrain": {"heightmap": files}, "camera": {"position": start, "clearance": 10},
              "steps": [{"walk": 400, "frames": 20}]}
    with open_scene(script) as scene:
        assert scene.pose(10)["position"][1] >= slope(*MIDDLE) + 109.9


def test_heights_in_another_unit_get_a_warning(files):
    write_around_middle("fine.tif", lambda x, y: slope(x, y) / 0.3048, 5, 160)
    with pytest.warns(overfly.SceneWarning, match="fine.tif lies .* above the coarser ground"):
        open_scene(files).close()
