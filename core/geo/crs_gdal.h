/* The side of a Crs that needs GDAL's types. */
#pragma once

#include "core/geo/crs.h"
#include "core/geo/session_gdal.h"

/* From a file's own system, which is copied, or from text such as "EPSG:4326". */
Crs *crs_from_reference(const Gdal *gdal, OGRSpatialReferenceH reference, Error *error);
Crs *crs_from_text(const Gdal *gdal, const char *text, Error *error);

/* NULL if there is no way from one to the other. Release it with OCTDestroyCoordinateTransformation.
 * GPX and GeoJSON say WGS 84 wherever they are from, so beside another body's system, the Earth's latitude and
 * longitude stand for that body's. */
OGRCoordinateTransformationH crs_transformation(const Crs *from, const Crs *to);

/* In place; false if the point has no image. Only within a session. */
bool crs_transform(const Gdal *gdal, OGRCoordinateTransformationH transformation, Pair *point);

/* The Crs keeps it. */
OGRSpatialReferenceH crs_reference(const Crs *crs);

/* From a .prj file, in any of its dialects; NULL if it holds none. Release it with OSRDestroySpatialReference. */
OGRSpatialReferenceH crs_read_prj(const Gdal *gdal, const char *name);
