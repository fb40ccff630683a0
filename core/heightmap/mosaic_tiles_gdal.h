/* Tiles of heights: what each one's values mean, and how to make them all mean the same. */
#pragma once

#include "core/heightmap/reading.h"
#include "core/mosaic/tile_sets_gdal.h"
#include "core/mosaic/vrt_gdal.h"

/* As in a Heightmap. */
typedef struct {
    double white, scale, offset, vertical_unit;
} SampleMeaning;

/* A Tile's content. */
typedef struct {
    SampleMeaning meaning;
    VrtSource values; /* one band. It is scaled if it sums colours, and skips what the file says is missing. */
    GDALDataType type;
    bool is_color, has_mask, has_overviews;
    double nodata; /* as the file declares it, or NaN */
} TileHeights;

/* Finds out where the tiles lie and what they hold, and passes over those that hold no heights. */
bool mosaic_examine_heights(Mosaic *mosaic, Reading *reading, Error *error);

/* Makes the tile stand for a copy of a map that has been read. */
bool tile_from_heightmap(Mosaic *mosaic, Tile *tile, const Heightmap *map, Error *error);

/* After this, every tile's `values` have the one meaning, and skip all that is missing. `will_resample` says that an
 * undeclared mark for "missing" must be found now, since it would be blended into its neighbours. */
bool mosaic_unify_heights(Mosaic *mosaic, const TerrainSpec *spec, bool will_resample, SampleMeaning *meaning,
                          Error *error);

/* The name of one raster on `grid`, with NaN where no tile has a height. Sets that lie on its lattice are copied
 * exactly, and the others are warped. */
const char *mosaic_join_heights(Mosaic *mosaic, TileSets sets, const MapGrid *grid, Error *error);
