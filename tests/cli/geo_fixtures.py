"""Tiny georeferenced files."""
import json
from pathlib import Path

import numpy as np
from osgeo import gdal, gdal_array, osr

gdal.UseExceptions()
SECOND = 1 / 3600
UTM = (500000, 30, 0, 5000000, 0, -30)


def peak(columns=40, rows=20, column=29, row=6):
    """A cone 500 high on ground at 100."""
    x, y = np.meshgrid(np.arange(columns), np.arange(rows))
    return 100 + np.maximum(0, 500 - 100 * np.hypot(x - column, y - row))


def geo(path, samples, transform=UTM, crs="EPSG:32632", dtype="f4", driver="GTiff", options=(), nodata=None,
        scale=None, unit=None, point=False):
    samples = np.asarray(samples).astype(dtype)
    dataset = gdal.GetDriverByName("MEM").CreateCopy("", gdal_array.OpenArray(samples))
    if transform:
        dataset.SetGeoTransform(transform)
    if transform and crs:
        reference = osr.SpatialReference()
        reference.SetFromUserInput(crs)
        dataset.SetSpatialRef(reference)
    band = dataset.GetRasterBand(1)
    for value, setter in (nodata, band.SetNoDataValue), (scale, band.SetScale), (unit, band.SetUnitType):
        if value is not None:
            setter(value)
    if point:
        dataset.SetMetadataItem("AREA_OR_POINT", "Point")
    gdal.GetDriverByName(driver).CreateCopy(path, dataset, options=list(options))


def lon_lat(easting, northing, epsg=32632):
    source, target = osr.SpatialReference(), osr.SpatialReference()
    source.ImportFromEPSG(epsg)
    target.ImportFromEPSG(4326)
    return osr.CoordinateTransformation(source, target).TransformPoint(easting, northing)[1::-1]


def gpx(path, *segments):
    """Each segment is a list of (lon, lat)."""
    parts = ("<trkseg>" + "".join(f'<trkpt lat="{y:.7f}" lon="{x:.7f}"/>' for x, y in s) + "</trkseg>"
             for s in segments)
    Path(path).write_text(f'<?xml version="1.0"?>\n<gpx version="1.1" creator="test"><trk>{"".join(parts)}</trk></gpx>')


def geojson(path, coordinates, kind="LineString"):
    Path(path).write_text(json.dumps({"type": "Feature", "properties": {},
                                      "geometry": {"type": kind, "coordinates": coordinates}}))
