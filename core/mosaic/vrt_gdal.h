/* Writing GDAL's virtual rasters, into the mosaic's memory. */
#pragma once

#include "core/mosaic/mosaic_gdal.h"

/* A band of another raster, and where it goes. */
typedef struct {
    const char *name;
    int band;             /* from 1 */
    bool is_mask;         /* that band's mask is read instead */
    int component;        /* 1 to 4: its values stand for that channel of their palette entry */
    bool shuns_overviews; /* its own would be means of things that are not heights */
    int columns, rows;
    Pair corner; /* in the pixels of the VRT */
    Pair size;   /* the same; 0 if it keeps its own */

    /* What it leaves as it was. At most one of these. */
    bool skips_masked, skips_nodata;
    double nodata;

    bool is_scaled;
    double scale, offset;
} VrtSource;

/* Failures to write show at the end. */
typedef struct {
    const Gdal *gdal;
    FILE *text;
    const char *name;
    bool is_in_mask;
} Vrt;

bool vrt_begin(Vrt *vrt, Mosaic *mosaic, const MapGrid *grid, Error *error);

/* They hold nothing, and pick from the sources. A warp of the raster then has overviews too, and so a distant view need
 * not warp every sample. */
void vrt_add_overviews(Vrt *vrt, const MapGrid *grid);

typedef struct {
    GDALDataType type;
    double background; /* where no source gives a value; it is not declared as nodata */
    GDALColorInterp color;
    bool sums;    /* its sources, instead of laying each over those before */
    bool is_mask; /* of all the other bands */
} VrtBand;

void vrt_begin_band(Vrt *vrt, const Gdal *gdal, VrtBand band);
void vrt_add_source(Vrt *vrt, const VrtSource *source);
void vrt_end_band(Vrt *vrt);

/* Returns the name that GDAL opens it by. */
const char *vrt_end(Vrt *vrt, Error *error);

/* A raster on `from`, resampled onto `to` as it is read. With one band it holds heights, and NaN where there are none.
 * With four it holds colours, and their coverage from 0 to 255. */
const char *vrt_warp(Mosaic *mosaic, const char *source, int bands, const MapGrid *from, const MapGrid *to,
                     Error *error);
