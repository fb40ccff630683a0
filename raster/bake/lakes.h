/* Where the terrain has still water, and how far each place is from its shore. */
#pragma once

#include "core/terrain/terrain.h"

enum {
    SHORE_ZERO = 32,    /* a sample's byte is this on the shoreline, */
    SHORE_PER_CELL = 8, /* and this much more for each cell farther out, up to 255 */
    LAKE_BLOCK_BITS = 4 /* a block is 16 x 16 samples */
};

/* On the terrain's grid; or, if that is too large to hold, on a coarser level of it. */
typedef struct {
    uint8_t *shore; /* row by row; NULL if there is no water. Only the pages with level ground take memory */
    int columns, rows;
    int level;       /* its samples are 2^level of the terrain's apart */
    float cell;      /* the side of a square as large as its cells */
    uint8_t *blocks; /* nonzero where water is in a block, or within a few samples of it */
    int block_columns;
} Lakes;

/* Call lakes_free afterwards, whatever the result. */
bool lakes_find(Lakes *lakes, const Terrain *terrain, Error *error);
void lakes_free(Lakes *lakes);

/* Whether the sample nearest to a place on the terrain's grid is water. */
bool lakes_cover(const Lakes *lakes, double column, double row);
