"""Files and checks for scenery.bats: `python -m scenery_files FUNCTION [ARGUMENT...]`."""
import sys
from pathlib import Path

import numpy as np
from osgeo import osr
from PIL import Image, ImageOps

from fixtures import load, save, script
from geo_fixtures import geo, geojson, gpx, lon_lat, peak

PEAK = 500885, 4999805
GROUND = {"palette": [[0, "#777"]], "detail": False, "shadows": False, "sun": {"elevation": 90}}
QUARTERS = np.array([[(200, 0, 0), (0, 160, 0)], [(0, 0, 200), (220, 200, 0)]])


def peak_scene():
    """A 40 x 20 terrain, seen from straight above its peak, which is then the middle of the picture."""
    geo("h.tif", peak())
    script("s.json", terrain={"heightmap": "h.tif"}, image={"width": 201, "height": 201}, appearance=GROUND,
           camera={"position": [870, 1600, 390], "pitch": -90})


def flat_scene():
    """Level ground of 40 x 20 that fills a small picture."""
    geo("h.tif", np.zeros((20, 40)))
    script("s.json", terrain={"heightmap": "h.tif"}, image={"width": 64, "height": 32},
           appearance=GROUND | {"edge": "block", "haze": 0}, camera={"position": [585, 650, 285], "pitch": -90})


def red_is_at_the_middle():
    view = load("view.png")
    y, x = np.nonzero(view[..., 0] > view[..., 2] + 50)
    assert 3 < len(x) < 300 and abs(x.mean() - 100) < 0.7 and abs(y.mean() - 100) < 0.7, (len(x), x.mean(), y.mean())


def palette_shows_through():
    beside = load("view.png")[100, 60]
    assert np.ptp(beside) < 25 and beside.min() > 60, beside


def mark_at_peak():
    mark = np.zeros((20, 40, 4))
    mark[6, 29] = 255, 0, 0, 255
    return mark


def marked_textures():
    save("same.png", mark_at_peak(), np.uint8)
    lon, lat = lon_lat(*PEAK)
    bands = np.full((3, 41, 301), 7)
    bands[:, 19:22, 99:102] = [[[255]], [[0]], [[0]]]
    place = (lon - 100.5e-4, 1e-4, 0, lat + 20.5e-4, 0, -1e-4)
    geo("degrees.tif", bands, place, "EPSG:4326", "u1", nodata=7)
    geo("deep.tif", bands * 30, place, "EPSG:4326", "u2", nodata=210)
    geo("far.tif", bands, (9, 1e-4, 0, 50, 0, -1e-4), "EPSG:4326", "u1")
    save("world.png", mark_at_peak()[2:12, 20:35], np.uint8)
    Path("world.pgw").write_text("30\n0\n0\n-30\n500615\n4999925\n")

    save("prj.png", np.dstack([*bands, 255 * (bands[0] == 255)]), np.uint8)
    Path("prj.pgw").write_text(f"1e-4\n0\n0\n-1e-4\n{lon - 100e-4}\n{lat + 20e-4}\n")
    Path("prj.prj").write_text(osr.GetUserInputAsWKT("EPSG:4326"))


def world_files(*pairs):
    """Each pair is PICTURE:WORLD_FILE, for a small red picture on the peak."""
    for picture, world_file in (pair.split(":") for pair in pairs):
        Image.new("RGB", (2, 2), "red").save(picture)
        Path(world_file).write_text(f"15\r\n0\r\n0\r\n-15\r\n{PEAK[0] - 7.5}\r\n{PEAK[1] + 7.5}\r\n")


def checks_and_their_mean():
    save("checks.png", np.indices((2000, 4000)).sum(axis=0) % 2 * 255, np.uint8)
    save("even.png", [[188]], np.uint8)


def quarters():
    """Red in the north-west, green, blue and yellow, as 20 x 40 x 3."""
    return QUARTERS.repeat(10, axis=0).repeat(20, axis=1)


def violet_texture():
    save("violet.png", np.full((20, 40, 3), (170, 40, 170)), np.uint8)


def view_is_violet():
    red, green, blue = np.asarray(Image.open("view.png"), int).transpose(2, 0, 1)
    assert (np.minimum(red, blue) > green + 30).all()


def large_texture():
    """Enough pixels to be read in two strips, of unequal height."""
    pixels = np.asarray(Image.fromarray(quarters().astype("u1")).resize((2900, 2901), Image.NEAREST))
    save("large.png", pixels, np.uint8)
    Image.fromarray(pixels).save("large.tif", compression="packbits")


def tagged(orientation):
    exif = Image.Exif()
    exif[274] = orientation
    return exif


def turned_textures():
    """Each is stored so that its tag brings it upright, as Pillow confirms."""
    pixels = QUARTERS.repeat(16, axis=0).repeat(32, axis=1)  # in whole blocks, which JPEG keeps clean
    upright = Image.fromarray(pixels.astype("u1"))
    upright.save("upright.png")
    undoing = {2: Image.FLIP_LEFT_RIGHT, 3: Image.ROTATE_180, 4: Image.FLIP_TOP_BOTTOM, 5: Image.TRANSPOSE,
               6: Image.ROTATE_90, 7: Image.TRANSVERSE, 8: Image.ROTATE_270}
    for orientation in range(1, 9):
        stored = upright.transpose(undoing[orientation]) if orientation > 1 else upright
        stored.save(f"turned_{orientation}.jpg", exif=tagged(orientation), quality=100, subsampling=0)
        shown = ImageOps.exif_transpose(Image.open(f"turned_{orientation}.jpg"))
        assert np.abs(np.asarray(shown) - pixels).max() < 3
    stored = upright.transpose(undoing[6])
    stored.save("turned.png", exif=tagged(6))
    stored.save("turned.tif", tiffinfo={274: 6}, compression="tiff_lzw")
    stored.save("turned.jfif", exif=tagged(6), quality=100, subsampling=0)


def with_border(bands, value):
    bands = bands.copy()
    bands[..., :8] = value
    return bands


def four_band_textures():
    def ortho(path, colours, fourth, dtype="u1"):
        geo(path, [*colours, fourth], dtype=dtype, options=["PHOTOMETRIC=RGB", "ALPHA=YES"])

    colours = quarters().transpose(2, 0, 1)
    infrared = 30 + np.indices((20, 40)).sum(axis=0) * 4
    geo("whole.tif", colours, dtype="u1")
    ortho("infrared.tif", colours, np.minimum(infrared, 255))
    ortho("deep_infrared.tif", colours * 100, infrared * 100, "u2")
    geo("deep.tif", colours * 100, dtype="u2")
    ortho("clipped.tif", colours, with_border(np.full((20, 40), 255), 0))
    ortho("infrared_border.tif", with_border(colours, 0), with_border(np.minimum(infrared, 255), 0))
    ortho("overlay.tif", colours, with_border(np.full((20, 40), 90), 0))
    save("overlay.png", np.dstack([quarters(), with_border(np.full((20, 40), 90), 0)]), np.uint8)
    save("faint.png", np.dstack([quarters(), np.full((20, 40), 90)]), np.uint8)
    for name in "overlay", "faint":
        Path(name + ".pgw").write_text("30\n0\n0\n-30\n500015\n4999985\n")


def deep_textures():
    colours = quarters().transpose(2, 0, 1)
    stretched = np.rint(colours * 255 / 220)
    geo("stretched.tif", stretched, dtype="u1")
    geo("landsat.tif", 7273 + colours * 36, dtype="u2")
    geo("sentinel.tif", 1000 + colours * 12, dtype="i2")
    geo("reflectance.tif", 0.05 + colours / 1000)
    geo("stretched_border.tif", with_border(stretched, 7), dtype="u1", nodata=7)
    geo("zero_border.tif", with_border(7273 + colours * 36, 0), dtype="u2")
    geo("negative_border.tif", with_border(1000 + colours * 12, -9999), dtype="i2")
    geo("nodata_border.tif", with_border(7273 + colours * 36, 65535), dtype="u2", nodata=65535)
    geo("nan_border.tif", with_border(colours / 1000, np.nan))
    pale = np.maximum(stretched, 60)
    geo("pale.tif", pale, dtype="u1")
    geo("finished.tif", pale * 257, dtype="u2")


def wide_textures():
    stripes = np.arange(16384) // 3 % 2 * 255
    for name in "wide.png", "wide.tif":
        save(name, [stripes, stripes], np.uint8)
    save("wider.tif", np.zeros((2, 20000)), np.uint8)


def cut_jpegs():
    noise = Image.fromarray(np.random.default_rng(1).integers(0, 255, (64, 64, 3), "u1"))
    for name, options in ("baseline", {}), ("progressive", {"progressive": True}):
        noise.save(f"{name}.jpg", **options)
        whole = Path(f"{name}.jpg").read_bytes()
        Path(f"{name}_cut.jpg").write_bytes(whole[:len(whole) * 3 // 4])
        Path(f"{name}_long.jpg").write_bytes(whole + whole[:300])


def tracks_at_peak():
    top = lon_lat(*PEAK)
    gpx("t.gpx", [top, top])
    geojson("t.geojson", top, "Point")


def ridge_scene():
    heights = np.zeros((60, 60))
    heights[30] = 300
    geo("h.tif", heights)
    for name, north in ("near", 4998500), ("far", 4999500):
        geojson(name + ".geojson", [lon_lat(500700, north), lon_lat(501100, north)])
    script("s.json", terrain={"heightmap": "h.tif"}, image={"width": 320, "height": 240},
           camera={"position": [900, 250, -200], "pitch": -10})


def terrain_off_true_north():
    """The grid's north is 3.6 degrees west."""
    geo("h.tif", peak(), (125000, 30, 0, 5213000, 0, -30), "EPSG:26911")


def sky_is_blue_and_smooth():
    sky = load("frames/frame_000000.png")
    assert (sky[..., 2] > sky[..., 0]).all() and not load("frames/normal_000000.png").any()
    assert np.abs(np.diff(sky.reshape(180, 4, 64, 3).mean(axis=(1, 2))[:120], axis=0)).max() < 0.9


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
