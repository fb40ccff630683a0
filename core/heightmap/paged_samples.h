/* The samples of a file that is not loaded: cropped, as the file stores them, and with NaN for a void. */
#pragma once

#include "core/heightmap/crop.h"
#include "core/paged/paged_file.h"
#include "core/paged/paged_grid.h"

/* All that is read at first: squares of samples, spread over the grid and laid side by side. */
enum { SWATCH_SIDE = 64, SWATCHES_ACROSS = 16, SKETCH_SIDE = SWATCH_SIDE * SWATCHES_ACROSS };

typedef struct PagedSamples {
    PagedFile *file;
    Crop crop;
    Georeference stored; /* of the cropped grid, before it is turned north up; its CRS is borrowed */
    bool is_turned;
    bool has_undeclared_nodata; /* terrain.nodata names a value that the file does not */
    Heightmap sketch;           /* the swatches */
    SampleRange ground;         /* a usual value for "missing" that is far from this is a void; empty if none is */
    PagedGrid grid;
} PagedSamples;

/* Call it after crop_plan. Whether the map is to be paged; false, with an error, if it can be neither that nor loaded.
 */
bool heightmap_choose_paging(Reading *reading, bool *is_paged, Error *error);

/* Gives the map pages in place of samples. Takes over the file, on failure too; if that is NULL, it has failed. */
bool heightmap_page(Reading *reading, PagedFile *file, const Crop *crop, Error *error);

void paged_samples_free(PagedSamples *samples);

/* Without the cache, and within a visit to the file. The window may be at most a page, and must not pass the end. */
bool paged_samples_gather(const PagedSamples *samples, LevelWindow window, float *values, Error *error);

/* Reads the sketch, and sets the map's range and count of voids from it. */
bool paged_samples_survey(Reading *reading, Error *error);
