/* Sorting tiles by the lattice that their samples lie on. */
#pragma once

#include "core/mosaic/mosaic_gdal.h"

/* Of some of the mosaic's tiles, or with NULL of all. Gives each its place in its set. The mosaic owns the result. */
bool mosaic_sort_tiles(Mosaic *mosaic, Tile *const *tiles, int count, TileSets *sets, Error *error);

TileSets tile_sets_of_tier(TileSets sets, int tier);

/* The lattice of one of the sets, as far as any of them reaches. */
bool tile_sets_extent(Mosaic *mosaic, TileSets sets, const TileSet *chief, MapGrid *grid, Error *error);

/* Two tiles that cover exactly the same ground may be alternatives, such as the bare earth and the tree tops. In a lone
 * archive that is an error, and in a folder a warning. */
bool mosaic_check_twins(Mosaic *mosaic, PathList paths, TileSets sets, Error *error);
