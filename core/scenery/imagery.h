/* The colours of any raster that GDAL reads. */
#pragma once

#include "core/geo/session_gdal.h"
#include "core/heightmap/crop.h"
#include "core/paged/paged_file.h"
#include "core/scenery/coloring.h"

/* A window of the file as RGBA of the given size; release it with free(). Nodata and alpha are transparent.
 * Samples of more than 8 bits are stretched to show the picture. What it has to guess goes into the file's notes.
 * With a `coloring`, a lone band is data. */
uint8_t *imagery_read(GdalFile *file, GridWindow window, int width, int height, Coloring *coloring, Error *error);

/* In place of that, takes over the session's dataset, for a PagedDrape. The window is only to judge it by. NULL on
 * failure. */
PagedFile *imagery_page(GdalFile *file, GridWindow window, size_t memory, Error *error);

/* Those of red, green and blue; for a grey picture, the same one. */
void imagery_choose_bands(const GdalFile *file, GDALRasterBandH bands[3]);

/* Whether the fourth band, though marked as alpha, may be infrared. */
bool imagery_doubts_alpha(const GdalFile *file, GDALRasterBandH red);
