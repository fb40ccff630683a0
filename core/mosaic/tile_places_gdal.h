/* Where each tile lies. */
#pragma once

#include "core/mosaic/mosaic_gdal.h"

/* Opens the tile as the session's dataset, and gives the reader a look at it. */
typedef bool TileExaminer(Mosaic *mosaic, Tile *tile, void *context, Error *error);

/* Examines every tile, and passes over the pictures that do not say where they lie. Any other such file is an error. */
bool mosaic_examine(Mosaic *mosaic, TileExaminer *examine, void *context, Error *error);

/* For an examiner: takes the tile's size and place from the open dataset, its side-car files or its address. */
bool tile_locate(Mosaic *mosaic, Tile *tile, Error *error);

/* Puts all tiles on known maps, or none. `given`, which may be NULL, is for those that declare no CRS; if there are
 * none, it overrides. `usual`, which may be NULL too, is for when no tile says. Longitudes are then made to run on
 * across the antimeridian. */
bool mosaic_settle_maps(Mosaic *mosaic, Crs *given, Crs *usual, Error *error);
