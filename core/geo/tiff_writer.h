/* TIFF and GeoTIFF files, through GDAL. */
#pragma once

#include "core/geo/crs.h"
#include "core/image/image.h"

typedef struct {
    Image image; /* bytes, or floats with NaN where there is nothing */
    const char *comment;
    const double *transform; /* GDAL's six numbers; NULL if it is not a map */
    const char *crs;         /* as tiff_crs_text gives it; may be NULL */
} TiffSource;

/* `path` is only for messages. Release the bytes with free(). */
bool tiff_encode(const TiffSource *source, const char *path, Bytes *tiff, Error *error);

/* A CRS serves one thread at a time, and its text any number. Release it with free(). */
char *tiff_crs_text(const Crs *crs, Error *error);
