"""Checks for layers.bats."""
import json
from pathlib import Path

import numpy as np
from osgeo import gdal
from PIL import Image

import by_name
from fixtures import hills, load, save, script
from geo_fixtures import geo, geojson, lon_lat
from lenses import CAMERAS
from runs import complaints_of, frames_of, overfly

EAST, NORTH, CELL, SIDE, ZOOM = 500000, 5000000, 10, 60, 6
PLACED = EAST, CELL, 0, NORTH, 0, -CELL
BLACK_TO_RED = [[0, "#000000"], [100, "#ff0000"]]


def plan(heights=np.full((SIDE, SIDE), 50), **appearance):
    """From above, with ZOOM pixels a cell."""
    geo("dem.tif", heights, PLACED)
    middle = (SIDE - 1) * CELL / 2
    return {"terrain": {"heightmap": "dem.tif"}, "image": {"width": SIDE * ZOOM, "height": SIDE * ZOOM},
            "appearance": {"haze": 0, "lakes": False, "palette": [[0, "#00a000"]], "detail": 0} | appearance,
            "camera": {"projection": "orthographic", "pitch": -90, "view_height": SIDE * CELL,
                       "position": [middle, 2000, middle]}}


def picture_of(*arguments, **appearance):
    return frames_of(plan(*arguments, **appearance))[0]


def at(picture, column, row):
    return picture[int((row + 0.5) * ZOOM), int((column + 0.5) * ZOOM)]


def data_keeps_the_colours_of_its_ramp():
    values = np.tile(np.arange(SIDE) * 2.0, (SIDE, 1))
    values[40:50, 10:20] = -1
    geo("data.tif", values, PLACED, nodata=-1)
    gdal.Warp("degrees.tif", "data.tif", dstSRS="EPSG:4326", resampleAlg="bilinear", width=240, height=240)
    geo("scaled.tif", values * 10, PLACED, dtype="i2", nodata=-10, scale=0.1)
    for name in "data.tif", "degrees.tif", "scaled.tif":
        for light in {}, {"exposure": -2, "sun": {"elevation": 60}}, {"haze": 1, "palette": "arctic"}:
            picture = picture_of(layers=[{"file": name, "ramp": BLACK_TO_RED}], **light)
            for column in 5, 25, 45, 56:
                assert np.abs(at(picture, column, 20) - [min(255, 5.1 * column), 0, 0]).max() <= 4, (name, light)
        assert np.array_equal(at(picture, 15, 45), at(picture_of(**light), 15, 45))

    rough = picture_of(200 * hills(SIDE, SIDE), layers=[{"file": "data.tif", "ramp": BLACK_TO_RED}])[:200, -40:]
    assert 180 < rough[..., 0].min() < 245 and rough[..., 1:].max() < 4  # shaded, but of the same hue


def ranges_and_opacity():
    geo("data.tif", np.tile(np.arange(SIDE) + 100.0, (SIDE, 1)), PLACED)
    fitted = picture_of(layers=["data.tif"])
    assert np.abs(at(fitted, 0, 9) - [0x44, 0x01, 0x54]).max() < 5
    assert np.abs(at(fitted, 59, 9) - [253, 231, 37]).max() < 5
    assert "from 100 to 159" in overfly("info", "scene.json").stdout.decode()
    shares = picture_of(layers=[{"file": "data.tif", "ramp": [[0, "#000"], [1, "#f00"]], "range": [110, 130]}])
    assert [at(shares, column, 9)[0] // 32 for column in (5, 21, 40)] == [0, 4, 7]
    stops = [{"value": 120, "color": "#f00", "opacity": 0}, [120, "#f00"], [200, "#f00"]]
    stepped, bare = picture_of(layers=[{"file": "data.tif", "ramp": stops}]), picture_of()
    assert np.array_equal(at(stepped, 10, 9), at(bare, 10, 9)) and at(stepped, 30, 9)[1] < 4
    faint = at(picture_of(layers=[{"file": "data.tif", "ramp": BLACK_TO_RED, "opacity": 0.5}]), 9, 9)
    assert 120 < faint[0] < 200 and 0.4 < faint[1] / at(bare, 9, 9)[1] < 0.8


def ring(west, north, east, south):
    """In cells from the north-west corner."""
    corners = (west, north), (east, north), (east, south), (west, south), (west, north)
    return [lon_lat(EAST + CELL * x, NORTH - CELL * y) for x, y in corners]


def polygons_have_holes():
    areas = [[ring(5, 5, 35, 35), ring(10, 10, 20, 20)], [ring(30, 30, 70, 50)[::-1]]]
    geojson("areas.geojson", areas, "MultiPolygon")
    for name, driver in ("areas.gpkg", "GPKG"), ("areas.shp", "ESRI Shapefile"), ("areas.kml", "KML"):
        gdal.VectorTranslate(name, "areas.geojson", format=driver,
                             dstSRS="EPSG:4326" if driver == "KML" else "EPSG:3857")
    expected = np.zeros((SIDE, SIDE))
    expected[5:35, 5:35] = expected[30:50, 30:] = 1
    expected[10:20, 10:20] = 0
    for name in "areas.geojson", "areas.gpkg", "areas.shp", "areas.kml":
        picture = picture_of(layers=[{"file": name, "color": "#0000ff", "opacity": 1}])
        assert ((picture[..., 2] > 180) != np.kron(expected, np.ones((ZOOM, ZOOM)))).mean() < 0.002, name
    geojson("line.geojson", ring(1, 1, 9, 9))
    assert "holds no polygon" in complaints_of(plan(layers=["line.geojson"]), 2)


def layers_lie_in_order():
    patch = np.zeros((4, 4, 4))
    patch[:, :2] = 0, 0, 255, 255
    save("patch.png", patch, np.uint8)
    geo("data.tif", np.full((SIDE, SIDE), 100), PLACED)
    data = {"file": "data.tif", "ramp": BLACK_TO_RED}
    over, under = picture_of(layers=[data, "patch.png"]), picture_of(layers=["patch.png", data])
    assert [at(picture, column, 30).argmax() for picture in (over, under) for column in (9, 50)] == [2, 0, 0, 0]
    assert np.array_equal(picture_of(layers=["patch.png"])[:, :120], picture_of(texture="patch.png")[:, :120])


def a_splat_map_mixes_its_materials():
    weights = np.zeros((SIDE, SIDE, 4))
    weights[:, :15, 0] = weights[:, 15:30, 3] = 255
    weights[:, 30:45, :2] = 128
    save("splat.png", weights, np.uint8)
    save("stripes.png", np.repeat([[[255] * 3] * 8 + [[0] * 3] * 8], 16, axis=0), np.uint8)
    materials = ["#ff0000", "#0000ff", "#000000", {"file": "stripes.png", "size": 50}]
    picture = picture_of(layers=[{"file": "splat.png", "materials": materials}])
    red, mixed = at(picture, 5, 9), at(picture, 38, 9)
    assert red[0] > 150 > 40 > red[2] and abs(mixed[0] - mixed[2]) < 30 and mixed[1] < 40 < mixed[0]
    assert np.abs(at(picture, 55, 9) - at(picture_of(), 55, 9)).max() < 3
    stripes = picture[50, 100:170, 1]
    assert np.ptp(stripes) > 150 and np.abs(stripes[30:] - stripes[:-30]).max() < 25
    save("rgb.png", weights[..., :3], np.uint8)
    assert "only 3 channels" in complaints_of(plan(layers=[{"file": "rgb.png", "materials": materials}]), 2)


def the_legend_has_the_ramp():
    geo("data.tif", np.zeros((SIDE, SIDE)), PLACED)
    layer = {"file": "data.tif", "ramp": BLACK_TO_RED, "title": "<b>%s &amp; slope"}
    picture = picture_of(layers=[layer], insets=["legend"])
    rows, columns = np.nonzero((picture[..., 0] > 30) & (picture[..., 1:].max(axis=2) < 3))
    bar = picture[int(np.median(rows)), columns.min():columns.max(), 0]
    assert columns.min() > 180 and rows.min() > 270 and len(bar) > 80 and bar[-1] > 245
    assert np.abs(bar - np.linspace(bar[0], bar[-1], len(bar))).max() < 2
    assert "nothing to show" in complaints_of(plan(insets=["legend"]))


def the_scale_bar_is_as_long_as_it_says():
    keys = plan(insets=[{"kind": "scale_bar", "size": 600}])
    from_above = {"position": [295, 850, 295], "pitch": -90, "fov_y": np.degrees(2 * np.arctan(3 / 8))}
    for camera in keys["camera"], from_above:
        white = frames_of(keys | {"camera": camera})[0].min(axis=2) > 200
        assert abs(white.sum(axis=1).max() - 200 / CELL * ZOOM) <= 1, white.sum(axis=1).max()


def the_compass_points_north():
    for yaw, pitch, projection in (0, -90, "orthographic"), (70, -90, "orthographic"), (200, -20, "perspective"):
        keys = plan(insets=[{"kind": "compass", "place": "center", "size": 400}])
        keys["camera"] = {"projection": projection, "yaw": yaw, "pitch": pitch}
        picture, = frames_of(keys)
        rows, columns = np.nonzero((picture[..., 0] > 200) & (picture[..., 1] < 80))
        spread = np.cov(columns, -rows)
        axis = np.degrees(np.arctan2(2 * spread[0, 1], spread[1, 1] - spread[0, 0])) / 2
        assert abs((axis + yaw + 90) % 180 - 90) < 2, (yaw, axis)
        tip = np.argmax(np.hypot(columns - columns.mean(), rows - rows.mean()))
        assert (rows.mean() - rows[tip]) * np.cos(np.radians(yaw)) > 0


def bearings_are_true():
    """Far from its zone's meridian, the grid's north is over 2 degrees off."""
    geo("far.tif", np.zeros((9, 9)), (EAST + 250000, CELL, 0, NORTH, 0, -CELL))
    south, north = lon_lat(EAST + 250040, NORTH - 80), lon_lat(EAST + 250040, NORTH)
    grid_north = np.degrees(np.arctan2((north[0] - south[0]) * np.cos(np.radians(north[1])), north[1] - south[1]))
    picture, = frames_of({"terrain": {"heightmap": "far.tif"}, "image": {"width": 600, "height": 720},
                          "appearance": {"insets": ["compass"], "background": "#000000"},
                          "camera": {"projection": "cylindrical", "fov_x": 30, "yaw": 90, "position": [40, 9, 40]}})
    long_ticks = picture[29, :, 0] > 140
    bearings = 90 + grid_north + (np.flatnonzero(long_ticks) + 0.5 - 300) / 20
    assert grid_north > 2 and len(bearings) >= 5 and np.abs((bearings + 2.5) % 5 - 2.5).max() < 0.06, bearings


def contours_keep_their_width():
    """Steps of ground, whose cells are by turns steep and gentle."""
    heights = np.tile(np.cumsum(np.resize([1, 6, 2], SIDE)), (SIDE, 1))
    keys = plan(heights, contours={"interval": 17.3, "major": 0, "width": 4, "color": "#000", "heights": False},
                shadows=False, sun={"elevation": 90})
    keys["image"] = {"width": 1440, "height": 720}
    keys["camera"] |= {"view_height": 300}
    green = frames_of(keys)[0][360, 60:-60, 1]
    edges = np.flatnonzero(np.diff(green < 0.83 * np.median(green)))
    widths = edges[1::2] - edges[::2]
    assert len(widths) > 7 and widths.min() >= 3 and widths.max() <= 5, widths


def contours_have_their_heights():
    cone = 700 - np.hypot(*np.mgrid[-30:30, -30:30]) * 12
    contours = {"interval": 20, "major": 5}
    written, unwritten = picture_of(cone, contours=contours), picture_of(cone, contours=contours | {"heights": False})
    rows, columns = np.nonzero(np.abs(written - unwritten).max(axis=2) > 60)
    heights = 700 - np.hypot(rows / ZOOM - 30.5, columns / ZOOM - 30.5) * 12
    assert len(rows) > 300 and np.abs((heights + 50) % 100 - 50).max() < 14


def with_background(background, kind="perspective", **appearance):
    geo("dem.tif", 200 * hills(SIDE, SIDE), PLACED)
    lens = {"distorted": {"intrinsics": {"fx": 150, "fy": 150, "cx": 80, "cy": 60, "distortion": [-0.2, 0, 0, 0, 0]}}}
    script("scene.json", terrain={"heightmap": "dem.tif"}, image={"width": 160, "height": 120, "samples": 8},
           appearance={"background": background} | appearance, steps=[{"yaw": 2}],
           camera=(CAMERAS | lens)[kind] | {"position": [300, 700, -600], "look_at": [300, 100, 300]})


def alpha_is_smooth_and_has_no_fringe():
    label = {"labels": [{"text": "HIGH UP", "size": 80, "at": [300, 330, 600]}]}
    for kind, appearance in (("perspective", {"style": "plain"}), ("perspective", label | {"clouds": 0.5, "water": 60}),
                             ("orthographic", {"edge": "block"}), ("distorted", {})):
        with_background("transparent", kind, **appearance)
        overfly("render", "scene.json", "-o", "clear.png")
        with_background("#3366cc", kind, **appearance)
        overfly("render", "scene.json", "-o", "blue.png")
        clear, blue = load("clear.png"), load("blue.png")
        alpha = clear[..., 3:] / 255
        assert (alpha == 0).mean() > 0.4 and (alpha == 1).mean() > 0.1 and len(np.unique(alpha)) > 7, kind
        assert np.abs(clear[..., :3] * alpha + [0x33, 0x66, 0xcc] * (1 - alpha) - blue).max() < 1.6
        assert not alpha[0].any() and not alpha[:, 0].any()
        assert "labels" not in appearance or alpha[:22].max() > 0.9

    with_background("transparent", palette=[[0, "#c0c0c0"]], sun={"elevation": 90}, shadows=False, detail=0)
    overfly("render", "scene.json", "--set", "terrain.exaggeration=0", "--set", "image.shutter=1", "-o", "flat.png")
    flat = load("flat.png")
    edge, inside = flat[(flat[..., 3] > 50) & (flat[..., 3] < 200)], flat[flat[..., 3] == 255]
    assert len(edge) > 50 and np.abs(edge[:, :3] - inside[:, :3].mean(axis=0)).max() < 8


def transparent_stills():
    with_background("transparent")
    for name in "view.png", "view.tif", "view.jpg":
        said = overfly("render", "scene.json", "-o", name).stderr
        assert ("cannot be transparent" in said) == (name == "view.jpg")
    assert np.array_equal(load("view.png"), np.dstack(gdal.Open("view.tif").ReadAsArray()))
    assert gdal.Open("view.tif").ReadAsArray().shape[0] == 4 and Image.open("view.tif").mode == "RGBA"
    on_black = load("view.png")[..., :3] * load("view.png")[..., 3:] / 255
    assert np.abs(load("view.jpg") - on_black).mean() < 2


def same_alpha(raw):
    alphas = np.fromfile(raw, np.uint8).reshape(2, 120, 160, 4)
    expected = load("view.png")
    assert np.abs(alphas[0, ..., 3] - expected[..., 3]).mean() < 1
    assert np.abs(alphas[0] - expected)[expected[..., 3] == 255].mean() < 5


def arrays_of_every_type_are_heights():
    heights = np.round(100 * hills(12, 9))
    for array in (*(heights.astype(kind) for kind in ("<f4", ">f8", "<f2", "u1", ">i2", "<u4", "<i8")),
                  np.asfortranarray(heights), heights[None], heights[..., None]):
        np.save("ground.npy", array)
        overfly("render", "ground.npy", "--map", "--passes", "depth", "--depth-format", "npy", "-o", "view.png")
        top = json.loads(overfly("poses", "ground.npy", "--map").stdout)["position"][1]
        assert np.abs(top - np.load("view_depth.npy") - heights).max() < 1e-3, array.dtype
    for array, cause in (heights[0], "two dimensions"), (heights.astype(complex), "plain numbers"):
        np.save("bad.npy", array)
        assert cause in overfly("info", "bad.npy", status=2).stderr
    Path("bad.npy").write_bytes(Path("ground.npy").read_bytes()[:-1])
    assert "truncated" in overfly("info", "bad.npy", status=2).stderr


if __name__ == "__main__":
    by_name.call(globals())
