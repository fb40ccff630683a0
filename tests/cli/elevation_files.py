"""The files of the tests of elevation that GDAL reads: `python -m elevation_files FUNCTION [ARGUMENT...]`."""
import gzip
import os
import shutil
import socket
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

import numpy as np
from osgeo import gdal
from PIL import Image

from fixtures import hills, save, script
from geo_fixtures import SECOND, UTM, geo, geojson, gpx, lon_lat, peak

THOUSANDTHS = (7 - 0.0005, 0.001, 0, 46 + 0.0005, 0, -0.001)  # the first sample is at 46 N, 7 E


def plain_peak():
    geo("h.tif", peak())


def declared_voids():
    for name, value, nodata in (("declared", -9999, -9999), ("nan", np.nan, None),
                                ("least", -3.4028235e38, -3.4028235e38)):
        heights = peak()
        heights[10:12, 10:13] = value
        geo(name + ".tif", heights, nodata=nodata)


def undeclared_void(value, dtype):
    heights = peak()
    heights[3, 4] = float(value)
    geo("h.tif", heights, dtype=dtype)


def odd_extremes():
    geo("trench.tif", peak() - 10099)
    heights = peak()
    heights[3, 4:7] = -32768, -32767, 32767
    geo("several.tif", heights)
    geo("tilted.tif", heights, (500000, 24, 18, 5000000, 18, -24))
    heights = peak() + 900
    heights[:, :3] = 0
    geo("collar.tif", heights)


def alpha_bands():
    alpha = np.full((20, 40), 255)
    alpha[:, :3] = 0
    for dtype in "f4", "i2":
        geo("plain.tif", np.stack([peak() * (alpha > 0), alpha]), dtype=dtype)
        gdal.Translate(f"{dtype}.tif", "plain.tif", options="-colorinterp_2 alpha")


def encoded_voids():
    """One channel of a real height is 0 too."""
    code = np.rint((peak() + 10000) * 10).astype(int)
    code[5, 5] = 0x018b00
    code[:, :3] = 0
    channels = np.stack([code >> 16, code >> 8 & 255, code & 255])
    geo("declared.tif", channels, dtype="u1", nodata=0)
    geo("undeclared.tif", channels, dtype="u1")
    save("tile.png", channels[:, :, 3:].transpose(1, 2, 0), np.uint8)


def seconds_at_60_north():
    geo("h.tif", peak(), (10, SECOND, 0, 60 + 10 * SECOND, 0, -SECOND), "EPSG:4326")
    geo("tall.tif", peak(), (10, 0.1, 0, 61, 0, -0.1), "EPSG:4326")


def grids_without_crs():
    geo("h.ASC", peak(), (10, SECOND, 0, 60, 0, -SECOND), None, driver="AAIGrid")
    geo("metres.asc", peak(), (0, 2, 0, 40, 0, -2), None, driver="AAIGrid")


def web_mercator():
    geo("h.tif", peak(), (0, 100, 0, 8399737.89 + 1000, 0, -100), "EPSG:3857")


def feet():
    geo("plane.tif", peak(), (6000000, 10, 0, 2100000, 0, -10), "EPSG:2227")
    geo("band.tif", peak(), unit="ft")
    geo("compound.tif", peak(), crs="EPSG:26910+6360")
    geo("silent.tif", peak())


def turned_grids():
    geo("north.tif", peak())
    geo("south.tif", peak()[::-1], (500000, 30, 0, 4999400, 0, 30))
    geo("mirror.tif", peak()[:, ::-1], (501200, -30, 0, 5000000, 0, -30))
    geo("quarter.tif", peak().T, (500000, 0, 30, 5000000, -30, 0))
    geo("tilted.tif", peak(), (500000, 24, 18, 5000000, 18, -24))


def odd_maps():
    geo("grads.tif", peak(), (950000, 25, 0, 2103000, 0, -25), "EPSG:27572")
    geo("krovak.tif", peak(), (986260, 25, 0, 644720, 0, -25), "EPSG:5513")
    geo("lo29.tif", peak(), (10000, 25, 0, 2900000, 0, -25), "EPSG:2053")
    geo("sinusoidal.tif", peak(), (12580000, 25, 0, 3920000, 0, -25), "ESRI:54008")
    geo("moon.tif", peak(), (-2000, 100, 0, 1000, 0, -100), "+proj=stere +lat_0=-90 +R=1737400")
    geo("h.ter", peak(), driver="Terragen", options=["MINUSERPIXELVALUE=100", "MAXUSERPIXELVALUE=600"])


def odd_values():
    geo("depths.tif", peak(), crs="EPSG:32632+5715")
    geo("signed.tif", (peak() / 10 - 40).astype("i1").view("u1"), dtype="u1", options=["PIXELTYPE=SIGNEDBYTE"],
        nodata=-128)


def wrong_units():
    geo("degrees.tif", peak(), (7, SECOND, 0, 46, 0, -SECOND), "EPSG:3857")
    geo("metres.tif", peak(), (500000, 0.5, 0, 5000000, 0, -0.5), "EPSG:4326")
    geo("millimetres.tif", peak() * 1000)
    geo("shares.tif", peak() / 600)


def palettes():
    """Index 0 is white, and index 1 a fifth of that."""
    image = Image.fromarray(np.eye(4, dtype=np.uint8), "P")
    image.putpalette([255, 255, 255, 51, 51, 51])
    for extension in "bmp", "gif":
        image.save("h." + extension)
    gdal.Translate("h.tif", "h.bmp")


def band_scale():
    geo("h.tif", [[12345, 0], [0, 0]], dtype="i4", scale=0.001)


def point_and_area():
    for point in False, True:
        geo(f"{point}.tif", peak(), THOUSANDTHS, "EPSG:4326", point=point)


def quarter_metres():
    for north in 0, 5000000:
        geo(f"{north}.tif", hills(40, 30), (500000, 0.25, 0, north + 7.5, 0, -0.25))


def types_and_mosaic():
    for dtype, compression in zip("u2 i2 u4 i4 f4 f8".split(), "LZW DEFLATE PACKBITS ZSTD LERC LZMA".split()):
        geo(f"{dtype}.TIF", peak(), dtype=dtype, options=[f"COMPRESS={compression}", "TILED=YES"])
    peak(1201, 1201).astype(">i2").tofile("N45E007.HGT")
    with zipfile.ZipFile("download.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write("N45E007.HGT", "tiles/N45E007.hgt")
    geo("east.tif", peak() + 1, (501200, *UTM[1:]))
    gdal.BuildVRT("mosaic.vrt", ["f4.TIF", "east.tif"])


def wide_tiles():
    """Wider than is read at once. Each sample is its column plus 3000 times its row."""
    geo("h.tif", np.add.outer(3000 * np.arange(300), np.arange(2400)), options=["TILED=YES", "COMPRESS=DEFLATE"])


def odd_srtm_tiles():
    heights = peak(121, 121)
    heights[50, 50] = -32768
    for name in "S12W077 (1).hgt", "tile.hgt":
        heights.astype(">i2").tofile(name)


def unplaced_tiff():
    geo("h.tiff", [[0, 65535], [0, 0]], None, dtype="u2")
    geo("real.tif", (peak() - 100) + 0.5 * np.eye(20, 40), None)


def whole_files():
    geo("h.tif", hills(99, 99))
    geo("h.asc", peak(), driver="AAIGrid")
    peak(1201, 1201).astype(">i2").tofile("N45E007.hgt")


def zip_of(path, *members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for member in members:
            archive.write(member, "data/" + member)


def archives():
    geo("x_dem.tif", peak())
    geo("x_num.tif", peak() / 100, dtype="u1")
    geo("other.tif", peak() + 1)
    geo("grid.txt", peak(), driver="AAIGrid")
    peak().astype("<f4").tofile("h.r32")
    save("preview.png", peak() / 3, np.uint8)
    gpx("walk.gpx", [lon_lat(500100, 4999800), lon_lat(500900, 4999600)])
    Path("readme.txt").write_text("Heights in metres.\n")
    Path("x.tif.gz").write_bytes(gzip.compress(Path("x_dem.tif").read_bytes()))
    zip_of("aster.zip", "x_num.tif", "x_dem.tif", "preview.png")
    zip_of("text.zip", "readme.txt", "grid.txt", "preview.png")
    zip_of("nested.zip", "readme.txt", "aster.zip")
    zip_of("gz.zip", "x.tif.gz")
    zip_of("raw.zip", "h.r32")
    zip_of("two.zip", "x_dem.tif", "other.tif")
    zip_of("none.zip", "readme.txt")
    for name, mode, member in (("dem.tar", "w", "x_dem.tif"), ("dem.tar.gz", "w:gz", "x_dem.tif"),
                               ("zip.tgz", "w:gz", "aster.zip"), ("walk.tgz", "w:gz", "walk.gpx"),
                               ("picture.tar", "w", "preview.png"), ("dem.tar.xz", "w:xz", "x_dem.tif")):
        with tarfile.open(name, mode) as archive:
            archive.add(member)


def several_grids():
    both = np.stack([peak(), peak() + 1])
    geo("two.nc", both, THOUSANDTHS, "EPSG:4326", driver="netCDF")
    geo("bands.tif", both)
    dataset = gdal.Open("bands.tif", gdal.GA_Update)
    dataset.GetRasterBand(2).SetDescription("surface")
    for table, heights in zip(("ground", "surface"), both):
        geo("tables.gpkg", heights, driver="GPKG", options=[f"RASTER_TABLE={table}", "APPEND_SUBDATASET=YES"])


def world_files():
    geo("aux.png", peak(), dtype="u2", driver="PNG")
    geo("grid.asc", peak(), driver="AAIGrid")
    for image, world_file in ("prj.png", "prj.pgw"), ("bare.png", "bare.PNGW"), ("appended.png", "appended.png.wld"):
        save(image, peak())
        Path(world_file).write_text("30\n0\n0\n-30\n500015\n4999985\n")
    shutil.copy("grid.prj", "appended.png.prj")
    shutil.move("grid.prj", "prj.prj")


def globes():
    """Each sample is its longitude, from 0 to 360."""
    for name, west, columns in ("greenwich", -180, 360), ("pacific", 0, 360), ("edges", -180, 361), ("fiji", 170, 20):
        geo(name + ".tif", np.tile((west + np.arange(columns)) % 360, (3, 1)), (west - 0.5, 1, 0, 1.5, 0, -1),
            "EPSG:4326")
    geo("mercator.tif", np.zeros((3, 400)), (-2e7, 1e5, 0, 1.5e5, 0, -1e5), "EPSG:3857")


def mars():
    geo("mars.tif", peak(), THOUSANDTHS, "ESRI:104905")
    geojson("rover.geojson", [[7.01, 45.99], [7.03, 45.99]])


def raw_and_walk():
    peak().astype("<u2").tofile("h.r16")
    gpx("walk.gpx", [(7.01, 45.99), (7.03, 45.99)])


def thousandths():
    geo("h.tif", peak(), THOUSANDTHS, "EPSG:4326")


def print_peak_place():
    lon, lat = lon_lat(500885, 4999805)
    print(f'"lat": {lat}, "lon": {lon}')


def check_no_connection():
    """Against a server of our own, which nothing may reach."""
    server = socket.create_server(("127.0.0.1", 0))
    server.setblocking(False)
    url = f"http://127.0.0.1:{server.getsockname()[1]}/dem.tif"

    def overfly(*arguments, **environment):
        return subprocess.run([os.environ["OVERFLY"], *arguments], capture_output=True, text=True, timeout=30,
                              env={**os.environ, **environment})

    for source in url, "/vsicurl/" + url, "/vsicurl_streaming/" + url, f'NETCDF:"{url}":z':
        Path("m.vrt").write_text(f"""<VRTDataset rasterXSize="9" rasterYSize="9">
            <VRTRasterBand dataType="Float32" band="1">
            <SimpleSource><SourceFilename>{source}</SourceFilename></SimpleSource></VRTRasterBand></VRTDataset>""")
        for scene in source, "m.vrt":
            result = overfly("info", scene)
            assert result.returncode == 2 and "network" in result.stderr, result
    geo("britain.tif", peak(), (216000, 30, 0, 771000, 0, -30), "EPSG:27700")  # its best datum shift is a remote grid
    proj_online = {"PROJ_NETWORK": "ON", "PROJ_NETWORK_ENDPOINT": url, "PROJ_USER_WRITABLE_DIRECTORY": "."}
    result = overfly("info", "britain.tif", **proj_online)
    assert "lat from 56.78" in result.stdout, result
    script("britain.json", terrain={"heightmap": "britain.tif"},
           camera={"position": {"lat": 56.793, "lon": -5.01, "altitude": 900}})
    poses = [overfly("poses", "britain.json", **settings) for settings in ({}, proj_online)]
    assert poses[0].returncode == 0 and poses[0].stdout == poses[1].stdout, poses
    try:
        server.accept()
        raise SystemExit("something connected")
    except BlockingIOError:
        pass


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
