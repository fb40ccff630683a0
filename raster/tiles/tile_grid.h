/* Where tiles lie. Texels sit on the terrain's own grid, at every power of two of its spacing, and are about square:
 * texel (i, j) of a level is at column i * 2^(level + column_shift) and row j * 2^(level + row_shift). */
#pragma once

#include "raster/view/view.h"

enum {
    TILE_SIDE = 32, /* texels */
    TILE_TEXELS = TILE_SIDE * TILE_SIDE,
    TILE_STEP = TILE_SIDE - 1, /* neighbours share an edge, so that any four texels around a place are in one tile */
    TILE_LEVELS = 64,
    TILE_REACH = 32000, /* tiles from the eye: there a float still has bits for the place between two texels */
    TILE_PARTS = 65536  /* places are counted in so many parts of a tile's step, which fits that reach in 32 bits */
};

typedef struct {
    int column_shift, row_shift; /* one is 0, and the other at most 0 */
    double texel;                /* the side of a square as large as a texel of level 0 */
    int finest_level;            /* of TILE_LEVELS */
} TileGrid;

/* `finest_feature` is the length of the smallest thing worth a texel. */
TileGrid tile_grid_of(const Terrain *terrain, double finest_feature);

/* One level, as one frame's eye sees it: a point from the eye is `point * scale + offset` TILE_PARTS from the
 * start of tile `origin`. The axes are east and south. */
typedef struct {
    float scale[2], offset[2];
    float per_texel; /* 1 / its side */
    int64_t origin[2];
} TileLevel;

typedef struct {
    TileLevel levels[TILE_LEVELS]; /* from the finest */
    int finest_level;
    bool is_in_reach; /* false for a lens so long that the ground is more than TILE_REACH away */
} TileLevels;

void tile_levels_for_view(TileLevels *levels, const TileGrid *grid, const Terrain *terrain, const View *view);
