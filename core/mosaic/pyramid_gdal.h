/* z/x/y folders, as web maps serve them: a tile's name says where it lies. */
#pragma once

#include "core/mosaic/mosaic_gdal.h"

typedef struct {
    Pair least, most;
} LonLatBox;

/* Finds the tiles' addresses, and keeps the deepest zoom that has at most `most_tiles`. A shallower one is kept too if
 * it reaches ground that the deeper ones leave out. Tiles far from `wanted`, unless that is NULL, do not count. */
bool mosaic_choose_zoom(Mosaic *mosaic, int most_tiles, const LonLatBox *wanted, Error *error);

/* Gives the grid, which has its size, the place of that address on the mosaic's web map. */
void pyramid_place(TileAddress address, MapGrid *grid);
