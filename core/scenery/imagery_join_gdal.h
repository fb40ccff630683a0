/* Laying tiles of imagery together. */
#pragma once

#include "core/mosaic/tile_sets_gdal.h"

/* A Tile's content. */
typedef struct {
    int bands[3]; /* of red, green and blue */
    bool has_palette, has_nodata;
    bool is_deep;      /* it has more than 8 bits */
    bool doubts_alpha; /* its fourth band may be infrared */
} TileColors;

/* The name of one picture, on the lattice of the finest set. */
const char *mosaic_join_colors(Mosaic *mosaic, TileSets sets, Error *error);
