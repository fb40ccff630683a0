"""Files and checks for tracks.bats: `python -m track_files FUNCTION [ARGUMENT...]`.

Nearly every file holds WALK, so each must give the poses that walk.gpx does.
"""
import gzip
import json
import os
import signal
import struct
import sys
import zipfile
from pathlib import Path

import numpy as np
from osgeo import gdal

from fixtures import load, script
from geo_fixtures import geo, lon_lat, peak

# As (lon, lat), in whole thousandths of a minute, which IGC holds exactly.
WALK = [(round(9.002 + i * 0.0005, 4), round(45.1505 + 0.0015 * np.sin(i / 3), 4)) for i in range(20)]
ELSEWHERE = [(9.003, 45.153), (9.012, 45.1485), (9.013, 45.153)]


def write(path, text, encoding="utf-8"):
    Path(path).write_bytes(text.encode(encoding))


def tags(name, points, inside=""):
    return "".join(f'<{name} lat="{lat}" lon="{lon}">{inside}</{name}>\n' for lon, lat in points)


def gpx(body, encoding="UTF-8"):
    return f'<?xml version="1.0" encoding="{encoding}"?>\n<gpx version="1.1" creator="test">{body}</gpx>\n'


def trk(*segments, name="walk"):
    return f"<trk><name>{name}</name>{''.join('<trkseg>' + tags('trkpt', s) + '</trkseg>' for s in segments)}</trk>"


def kml(body, version="2.2"):
    return f'<kml xmlns="http://www.opengis.net/kml/{version}"><Document>{body}</Document></kml>'


def placemark(kind, points, comma=",", between=" "):
    tuples = between.join(f"{lon}{comma}{lat}{comma}0" for lon, lat in points)
    return f"<Placemark><{kind}><coordinates>{tuples}</coordinates></{kind}></Placemark>"


def kml_track(points, prefix):
    coords = "".join(f"<{prefix}coord>{lon} {lat} 0</{prefix}coord>" for lon, lat in points)
    return f"<Placemark><{prefix}Track>{coords}<{prefix}coord/></{prefix}Track></Placemark>"


def tcx(points):
    def position(tag, lon, lat):
        return f"<{tag}><LatitudeDegrees>{lat}</LatitudeDegrees><LongitudeDegrees>{lon}</LongitudeDegrees></{tag}>"

    fixes = "".join(f"<Trackpoint>{position('Position', *point)}</Trackpoint><Trackpoint/>" for point in points)
    return ('<?xml version="1.0"?><TrainingCenterDatabase><Courses><Course>'
            f"<Lap>{position('EndPosition', *ELSEWHERE[0])}</Lap><Track>{fixes}</Track>"
            f"<CoursePoint>{position('Position', *ELSEWHERE[1])}</CoursePoint>"
            "</Course></Courses></TrainingCenterDatabase>")


def fit(points):
    """An activity with a record for each point: a time, and the position in 2^-31 of a half turn."""
    file_id = struct.pack("<BBBHB3B", 0x40, 0, 0, 0, 1, 0, 1, 0) + bytes([0, 4])
    layout = struct.pack("<BBBHB9B", 0x41, 0, 0, 20, 3, 253, 4, 0x86, 0, 4, 0x85, 1, 4, 0x85)
    records = b"".join(struct.pack("<BIii", 1, 10**9 + 5 * i, round(lat / 180 * 2**31), round(lon / 180 * 2**31))
                       for i, (lon, lat) in enumerate(points))
    body = file_id + layout + records
    data, checksum = struct.pack("<BBHI4s", 12, 16, 100, len(body), b".FIT") + body, 0
    for byte in data:
        checksum ^= byte
        for _ in range(8):
            checksum = checksum >> 1 ^ (0xA001 if checksum & 1 else 0)
    return data + struct.pack("<H", checksum)


def igc(points):
    def angle(degrees, width):
        return f"{int(degrees):0{width}}{round(degrees % 1 * 60000):05}"

    fixes = (f"B10{i:02}00{angle(lat, 2)}N{angle(lon, 3)}EA0200002010\r\n" for i, (lon, lat) in enumerate(points))
    return "AXXX001\r\nHFDTE010124\r\n" + "".join(fixes)


def table(heading, row, points=WALK):
    return heading + "\n" + "".join(row.format(lon=lon, lat=lat) + "\n" for lon, lat in points)


def collection(*geometries):
    features = [{"type": "Feature", "properties": {}, "geometry": {"type": kind, "coordinates": coordinates}}
                for kind, coordinates in geometries]
    return json.dumps({"type": "FeatureCollection", "features": features})


def terrain():
    geo("h.tif", peak())
    write("walk.gpx", gpx(trk(WALK)))


def device_files():
    Path("a.fit").write_bytes(fit(WALK))
    Path("strava.fit.gz").write_bytes(gzip.compress(fit(WALK)))
    with zipfile.ZipFile("garmin.zip", "w") as archive:
        archive.writestr("1_ACTIVITY.fit", fit(WALK))
    Path("cut.fit").write_bytes(fit(WALK + ELSEWHERE[:1])[:-9])
    Path("checksum.fit").write_bytes(fit(WALK)[:-2] + b"no")
    Path("indoors.fit").write_bytes(fit([]))
    write("a.igc", igc(WALK))
    write("loop.igc", igc(WALK + WALK[:1]))
    write("loop.gpx", gpx(trk(WALK + WALK[:1])))
    write("bad.igc", "no flight\n")


def xml_files():
    write("same/spaces.gpx", " " * 10 + gpx(trk(WALK)))
    write("same/ampersand.gpx", gpx(trk(WALK, name="Up & down&nbsp;R&B")))
    write("same/latin1.gpx", gpx(trk(WALK, name="Höhe")), "latin-1")
    write("same/cp1251.gpx", gpx(trk(WALK, name="Эльбрус"), "windows-1251"), "cp1251")
    write("same/utf16.gpx", gpx(trk(WALK), "UTF-16"), "utf-16")
    write("same/not_utf16.gpx", gpx(trk(WALK), "UTF-16"))
    write("same/commas.gpx", gpx(trk(WALK).replace(".", ",")))
    write("same/segments.gpx", gpx(trk(WALK[:7], WALK[7:12]) + trk(WALK[12:])))
    write("same/both.gpx", gpx(tags("wpt", ELSEWHERE) + f"<rte>{tags('rtept', ELSEWHERE)}</rte>" + trk(WALK)))
    bends = tags("gpxx:rpt", WALK[1:-1])
    road = f"<extensions><gpxx:RoutePointExtension>{bends}</gpxx:RoutePointExtension></extensions>"
    write("same/garmin.gpx", gpx(f"<rte>{tags('rtept', WALK[:1], road)}{tags('rtept', WALK[-1:])}</rte>"))
    write("same/waypoints.gpx", gpx(tags("wpt", WALK)))
    Path("same/strava.gpx.gz").write_bytes(gzip.compress(gpx(trk(WALK)).encode()))
    Path("same/strava.tcx.gz").write_bytes(gzip.compress((" " * 10 + tcx(WALK)).encode()))
    write("same/course.tcx", tcx(WALK))

    write("same/line.kml", kml(placemark("Point", ELSEWHERE[:1]) + placemark("LineString", WALK, ", ", "\n\t")))
    write("same/run_on.kml", kml(placemark("LineString", WALK, between=",")))
    write("same/gx.kml", kml(kml_track(WALK, "gx:")))
    write("same/v23.kml", kml(placemark("LineString", WALK[:9]) + kml_track(WALK[9:], ""), "2.3"))
    write("same/twice.kml", kml(kml_track(WALK, "gx:") + placemark("LineString", WALK)))
    write("same/area.kml", kml(placemark("LinearRing", ELSEWHERE) + placemark("LineString", WALK)))
    write("same/folders.kml",
          kml(f"<Folder>{placemark('LineString', WALK[9:])}</Folder>{placemark('LineString', WALK[:9])}"))
    with zipfile.ZipFile("same/packed.kmz", "w") as archive:
        archive.writestr("doc.kml", kml("<name>R & R</name>" + kml_track(WALK, "gx:")))
        archive.writestr("files/icon.png", "")


def damaged_xml_files():
    whole = gpx(trk(WALK + ELSEWHERE[:1]))
    write("cut.gpx", whole[:whole.rindex('lon="9.0') + len('lon="9.0')])
    write("blank.gpx", gpx(trk(WALK[:5] + [("", "")] + WALK[5:])))
    write("cut.kml", kml(placemark("LineString", WALK))[:200])
    write("secret.txt", " ".join(f"{lon},{lat}" for lon, lat in WALK))
    write("entity.kml", '<!DOCTYPE kml [<!ENTITY e SYSTEM "secret.txt">]>'
          + kml("<Placemark><LineString><coordinates>&e;</coordinates></LineString></Placemark>"))


def tables():
    write("same/plain.csv", table("lat,lon", "{lat},{lon}"))
    write("same/german.csv", table("sep=;\nZeit;Länge;Breite", "1;{lon};{lat}").replace(".", ","), "utf-8-sig")
    write("same/titled.csv",
          table('Walk, by lat, long\n\n"Longitude (deg)","Latitude (deg)",lat_error', "{lon},{lat},3"))
    write("same/tabs.txt", table("note\tposition_lat\tposition_long", '"a\tb\nc"\t{lat}° N\tE{lon}'))
    write("same/xy.csv", table("X,Y,Z", "{lon},{lat},700").replace("\n", "\r\n"))
    write("same/joined.csv", table("lat,lon", "{lat},{lon}", WALK[:9]) + table("lon,lat", "{lon},{lat}", WALK[9:]))
    write("walk.geojson", collection(*(("Point", point) for point in WALK)))
    gdal.VectorTranslate("utm.csv", "walk.geojson", dstSRS="EPSG:32632", layerCreationOptions=["GEOMETRY=AS_XY"])
    write("utm.csv", Path("utm.csv").read_text().replace("X,Y", "Easting,Northing"))
    gdal.VectorTranslate("wkt.csv", "walk.geojson", dstSRS="EPSG:32632", layerCreationOptions=["GEOMETRY=AS_WKT"])
    write("utf16.csv", table("lat,lon", "{lat},{lon}"), "utf-16")
    write("gaps.csv", table("lat,lon", "{lat},{lon}", WALK[:5] + [("", "NA")] + WALK[5:]))


def vector_files():
    ring = [ELSEWHERE + ELSEWHERE[:1]]
    write("same/mixed.geojson", collection(("Point", ELSEWHERE[0]), ("Polygon", ring), ("LineString", WALK)))
    write("both.gpx", gpx(f"<rte>{tags('rtept', ELSEWHERE)}</rte>" + trk(WALK)))
    gdal.VectorTranslate("same/from_gpx.gpkg", "both.gpx")
    write("parts.geojson", collection(("LineString", WALK), ("LineString", ELSEWHERE)))
    gdal.VectorTranslate("cut.shp", "parts.geojson")
    Path("cut.shp").write_bytes(Path("cut.shp").read_bytes()[:-20])
    write("nan.geojson", collection(("LineString", [(float("nan"), 45.15)] + WALK)))
    write("null.geojson", collection(("LineString", [(None, 45.15)] + ELSEWHERE), ("LineString", WALK)))
    loop = WALK + WALK[:1]
    write("laps.geojson", collection(("LineString", loop), ("LineString", loop)))
    write("laps.gpx", gpx(trk(loop + loop)))


def line_and_point():
    """The point is on the peak, in the middle of the picture, and the line runs across its bottom."""
    line, point = [lon_lat(500500, 4999500), lon_lat(501150, 4999500)], lon_lat(500885, 4999805)
    write("mixed.geojson", collection(("LineString", line), ("Point", point)))
    write("mixed.gpx", gpx(tags("wpt", [point]) + trk(line)))
    write("mixed.kml", kml(placemark("LineString", line) + placemark("Point", [point])))
    script("s.json", terrain={"heightmap": "h.tif"}, image={"width": 101, "height": 101},
           appearance={"palette": [[0, "#777"]]}, camera={"position": [870, 1600, 390], "pitch": -90})


def shows_line_and_point():
    view = load("view.png")
    is_red = view[..., 0] > view[..., 2] + 80
    assert is_red[50, 50] and is_red[73, 30:60].all() and not is_red[55:68].any()


def same_poses(expected, actual, metres):
    a, b = ([json.loads(line)["position"] for line in Path(path).read_text().splitlines()]
            for path in (expected, actual))
    assert len(a) == len(b) > 2 and np.abs(np.subtract(a, b)).max() <= float(metres), np.abs(np.subtract(a, b)).max()


def run_with_odd_signals(*command):
    """As in a host that lets the kernel reap its children, and blocks what it handles on another thread."""
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGCHLD, signal.SIGPIPE})
    os.execv(command[0], command)


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
