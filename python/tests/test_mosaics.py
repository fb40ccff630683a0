"""Tiles that are joined into one terrain, or one texture."""
import gzip
import os
import shutil
import zipfile
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import overfly
from mosaics import grounds, on_globe, open_scene, write_part, write_surface
from support import CORNER, assert_same, draw, hills, write_geotiff

ROWS, COLUMNS = hills().shape
ALL_ROWS, WEST, EAST = (0, ROWS), (0, 16), (16, COLUMNS)


def picture_of(source, keys=None, **arguments):
    with open_scene(source, keys, **arguments) as scene:
        return draw(scene)


def terrain_of(source, keys=None):
    with open_scene(source, keys) as scene:
        return scene.info()["terrain"]


def write_halves(folder, values):
    return [write_part(f"{folder}/{name}.tif", values, ALL_ROWS, columns)
            for name, columns in (("west", WEST), ("east", EAST))]


def cuts(length, overlap):
    return [(length * i // 4, min(length * (i + 1) // 4 + overlap, length)) for i in range(4)]


@pytest.fixture
def whole():
    return picture_of(write_geotiff("whole.tif", hills()))


@pytest.mark.parametrize("overlap", [0, 1, 3])
def test_sixteen_tiles_give_the_single_files_pixels(whole, overlap):
    for rows in cuts(ROWS, overlap):
        for columns in cuts(COLUMNS, overlap):
            write_part(f"tiles/{rows[0]}/at_{columns[0]}.tif", hills(), rows, columns)
    assert_same(picture_of("tiles"), whole)


@pytest.mark.parametrize("voids", ["open", "fill"])
def test_a_gap_is_a_void(voids):
    holed = hills()
    holed[:, 16:19] = np.nan
    tiles = [write_part("east.tif", holed, ALL_ROWS, (19, COLUMNS)), write_part("west.tif", holed, ALL_ROWS, WEST)]
    keys = {"terrain.voids": voids}
    with open_scene(tiles, keys) as joined, open_scene(write_geotiff("whole.tif", holed), keys) as single:
        np.testing.assert_array_equal(joined.render().color, single.render().color)
        assert joined.info()["terrain"] == single.info()["terrain"]


def test_archives_side_cars_and_extras(whole):
    west, east = write_halves("tiles", hills())
    write_part("tiles/west_num.tif", np.ones((ROWS, COLUMNS), np.int16), ALL_ROWS, WEST)
    write_part("tiles/west_relief.tif", np.ones((ROWS, COLUMNS), np.uint8), ALL_ROWS, WEST)
    write_geotiff("tiles/ortho.tif", np.ones((3, 9, 9), np.uint8))
    Image.new("RGB", (4, 4)).save("tiles/preview.jpg")
    for name in "west.tif.xml", "west.prj.bak", "._west.tif", "readme.txt", "index.dbf":
        Path("tiles", name).write_text("words")
    with zipfile.ZipFile("tiles/east.zip", "w") as archive:
        archive.write(east)
    os.remove(east)
    for source in "tiles", shutil.make_archive("all", "zip", "tiles"), shutil.make_archive("all", "gztar", "tiles"):
        assert_same(picture_of(source), whole)


def test_each_tile_has_its_own_nodata_type_unit_and_scale(whole):
    def with_collar(values, column, mark):
        values[:, column:] = mark
        return values

    write_part("tiles/d.tif", with_collar(hills(), 8, -9999), ALL_ROWS, (0, 11), nodata=-9999)
    write_part("tiles/c.tif", with_collar(hills().astype(np.int16), 16, -32768), ALL_ROWS, (8, 19), nodata=-32768)
    write_part("tiles/b.tif", with_collar(hills().astype(float) / 0.3048, 24, np.nan), ALL_ROWS, (16, 27), units="ft")
    write_part("tiles/a.tif", (hills() * 4).astype(np.uint16), ALL_ROWS, (24, COLUMNS), scales=0.25)
    assert_same(picture_of("tiles"), whole)


def test_lists_of_points_are_tiles_too():
    os.mkdir("tiles")
    row, column = np.indices((ROWS, COLUMNS))
    points = np.dstack([CORNER[0] + 30 * column, CORNER[1] - 30 * row, hills()])
    for name, part in ("whole.txt", points), ("tiles/a.txt", points[:, :16]), ("tiles/b.txt", points[:, 16:]):
        np.savetxt(name, part.reshape(-1, 3), "%d")
    assert_same(picture_of("tiles"), picture_of("whole.txt"))


def test_srtm_tiles_packed_in_any_way_and_across_the_antimeridian():
    heights = np.add.outer(np.arange(11), 20 * np.arange(31)).astype(">i2")
    os.mkdir("tiles")
    Path("tiles/S17E178.hgt").write_bytes(heights[:, :11].tobytes())
    Path("tiles/S17E179.hgt.gz").write_bytes(gzip.compress(heights[:, 10:21].tobytes()))
    with zipfile.ZipFile("tiles/S17W180.SRTMGL1.hgt.zip", "w") as archive:
        archive.writestr("S17W180.hgt", heights[:, 20:].tobytes())
    found = grounds("tiles", on_globe([178.5, 179.5, -179.5], -16.5))
    np.testing.assert_allclose(found[:, 1], [105, 305, 505], atol=0.01)


@pytest.mark.filterwarnings("ignore:.*StripByteCounts")
@pytest.mark.parametrize("kept", [0, 100, 1000])
def test_a_damaged_tile_is_named(kept):
    os.truncate(write_halves("tiles", hills())[1], kept)
    with pytest.raises(overfly.Error, match="cannot read tiles/east.tif"):
        open_scene("tiles")


def test_files_that_are_no_tiles():
    os.mkdir("empty")
    with pytest.raises(overfly.Error, match="no grid or picture in empty"):
        open_scene("empty")
    for name in "a.png", "b.png":
        Image.new("L", (4, 4)).save(name)
    with pytest.raises(overfly.Error, match="a.png does not say where it lies"):
        open_scene(["a.png", "b.png"])


def swell(longitude, latitude):
    return 900 + 300 * np.sin(40 * longitude) * np.cos(50 * latitude)


def test_tiles_in_two_utm_zones():
    from rasterio.warp import transform
    for crs, west in ("EPSG:32610", 725000), ("EPSG:32611", 270500):
        def surface(x, y):
            return swell(*np.reshape(transform(crs, "EPSG:4326", x.ravel(), y.ravel()), (2, *x.shape)))
        write_surface(f"tiles/{west}.tif", surface, crs, (west, 5190000), 100, (30, 45))
    longitudes = np.linspace(-120.04, -119.96, 41)
    found = grounds("tiles", on_globe(longitudes, 46.81))
    np.testing.assert_allclose(found[:, 1], swell(longitudes, 46.81), atol=0.5)


def test_tiles_whose_columns_thin_out_toward_the_pole():
    def slope(longitude, latitude):
        return 300 * (longitude - 7) + 900 * (latitude - 49)

    for north, columns in (50, 30), (50.25, 20):
        cell = 0.25 / columns, 0.25 / 30
        write_surface(f"tiles/{columns}.tif", slope, "EPSG:4326", (7 - cell[0] / 2, north), cell, (30, columns))
    latitudes = np.linspace(49.8, 50.2, 41)
    np.testing.assert_allclose(grounds("tiles", on_globe(7.1, latitudes))[:, 1], slope(7.1, latitudes), atol=0.01)


def write_wide_tiles():
    for north in 50, 55, 60:
        write_surface(f"tiles/{north}.tif", lambda x, y: 10 * x + y, "EPSG:4326", (0, north), 0.25, (20, 40))


def assert_true_distances(source, keys=None):
    """Over a tenth of a degree east, and north, on WGS 84."""
    latitudes = np.array([45.5, 52, 59.5])
    places = on_globe(3, latitudes) + on_globe(3.1, latitudes) + on_globe(3, latitudes + 0.1)
    start, east, north = grounds(source, places, keys).reshape(3, -1, 3)
    np.testing.assert_allclose(start[:, 1], 30 + latitudes, atol=0.05)
    bulge = 1 - 0.00669438 * np.sin(np.radians(latitudes)) ** 2
    arc = 6378137 * np.radians(0.1)
    for end, length in (east, arc * np.cos(np.radians(latitudes)) / bulge ** 0.5), (north, arc * 0.9933 / bulge ** 1.5):
        np.testing.assert_allclose(np.hypot(*(end - start)[:, ::2].T), length, rtol=0.003)


def test_distances_are_true_at_every_latitude_of_a_wide_mosaic():
    write_wide_tiles()
    assert_true_distances("tiles")


def test_so_are_those_of_a_single_file_that_is_curved():
    write_surface("wide.tif", lambda x, y: 10 * x + y, "EPSG:4326", (0, 60), 0.25, (60, 40))
    assert_true_distances("wide.tif", {"terrain.curvature": True})
    with pytest.warns(overfly.SceneWarning, match="east-west distances.*terrain.curvature"):
        open_scene("wide.tif").close()


def test_tiles_are_read_in_pages_as_a_single_file_is():
    keys = {"terrain.paged": True, "image.lod": 1}
    write_halves("tiles", hills())
    assert_same(picture_of("tiles", keys), picture_of(write_geotiff("whole.tif", hills()), keys))
    shutil.rmtree("tiles")
    write_wide_tiles()
    assert_true_distances("tiles", keys)


def write_web_tile(zoom, x, y, colors):
    os.makedirs(f"tiles/{zoom}/{x}", exist_ok=True)
    Image.fromarray(colors.astype(np.uint8)).save(f"tiles/{zoom}/{x}/{y}.png", compress_level=1)


@pytest.mark.parametrize("encoding, offset, scale", [("terrain-rgb", 10000, 10), ("terrarium", 32768, 256)])
def test_a_folder_of_web_tiles(encoding, offset, scale):
    codes = ((np.linspace(500, 1500, 512 * 512).reshape(512, 512).T + offset) * scale).round().astype(int)
    colors = np.dstack([codes >> 16, codes >> 8 & 255, codes & 255])
    write_web_tile(11, 1066, 728, colors[::2, ::2])
    for x, y in np.ndindex(2, 2):
        write_web_tile(12, 2132 + x, 1456 + y, colors[256 * y:256 * (y + 1), 256 * x:256 * (x + 1)])
    terrain = terrain_of("tiles", {"terrain.encoding": encoding})
    assert [terrain[key] for key in ("columns", "rows", "min_height", "max_height")] == [512, 512, 500, 1500]
    assert terrain["cell_size"] == pytest.approx([26.5, 26.5], abs=0.1)
    assert "insets" not in terrain


@pytest.mark.filterwarnings("ignore:.*StripByteCounts")
def test_tiles_of_a_texture_give_the_single_pictures_pixels():
    colors = np.random.default_rng(1).integers(1, 255, (3, ROWS, COLUMNS), np.uint8)
    ground, keys = write_geotiff("ground.tif", hills()), {"appearance.style": "natural", "appearance.edge": "block"}
    expected = picture_of(ground, keys, texture=write_geotiff("whole.tif", colors))
    tiles = write_halves("ortho", colors)
    for texture in tiles, shutil.make_archive("ortho", "zip", "ortho"):
        assert_same(picture_of(ground, keys, texture=texture), expected)
    os.truncate(tiles[1], 1000)
    with pytest.raises(overfly.Error, match="cannot read ortho/east.tif"):
        open_scene(ground, keys, texture="ortho")
