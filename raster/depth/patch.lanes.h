/* A patch of 16 x 16 cells, and its heights. */
#pragma once

#include "raster/depth/coarse_grids.h"
#include "raster/lanes/lanes.h"

enum {
    PATCH_SIDE = PATCH_CELLS + 1,
    PATCH_CORNERS = PATCH_SIDE * PATCH_SIDE,
    PATCH_ROOM = (PATCH_CORNERS + 15) / 16 * 16 /* whole vectors */
};

/* A patch's heights where they lie in a grid. */
typedef struct {
    const float *first; /* NULL if the patch reaches past the grid's edge */
    int stride;
} Rows;

/* x and y count patches. */
INLINE bool is_within_grid(const Terrain *grid, int x, int y) {
    return (x + 1) * PATCH_CELLS < grid->columns && (y + 1) * PATCH_CELLS < grid->rows;
}

INLINE Rows rows_of(const Terrain *grid, int x, int y) {
    if (!is_within_grid(grid, x, y)) return (Rows){0};
    return (Rows){grid->heights + grid_index(x * PATCH_CELLS, y * PATCH_CELLS, grid->columns), grid->columns};
}

/* Rows are far apart in memory, so the CPU cannot guess them. Asked for all at once, it would stop and wait. */
INLINE void prefetch_row(Rows rows, int row) {
    if (!rows.first) return;
    __builtin_prefetch(rows.first + grid_index(0, row, rows.stride), 0, 2);
    __builtin_prefetch(rows.first + grid_index(PATCH_CELLS, row, rows.stride), 0, 2);
}

typedef struct {
    const float *heights; /* row by row, north first; NaN at a void and past the terrain's edge */
    int stride;           /* from one row to the next */
    int column, row;      /* of the first corner, in its own grid */
    int coarseness;       /* of that grid; see CoarseGrid */
    Rows upcoming;        /* of the patch that is drawn next */
    float copy[PATCH_ROOM];
} Patch;

/* Makes the rows follow one another, up to a whole number of vectors. */
static void patch_copy_heights(Patch *patch) {
    if (patch->heights == patch->copy) return;
    for (int row = 0; row < PATCH_SIDE; row++)
        memcpy(patch->copy + row * PATCH_SIDE, patch->heights + grid_index(0, row, patch->stride),
               PATCH_SIDE * sizeof(float));
    for (int at = PATCH_CORNERS; at < PATCH_ROOM; at++)
        patch->copy[at] = NAN;
    patch->heights = patch->copy;
    patch->stride = PATCH_SIDE;
}

/* x and y count patches of `grid`. */
INLINE void patch_open(Patch *patch, const Terrain *grid, int coarseness, int x, int y) {
    patch->column = x * PATCH_CELLS;
    patch->row = y * PATCH_CELLS;
    patch->coarseness = coarseness;
    patch->heights = rows_of(grid, x, y).first;
    patch->stride = grid->columns;
    if (is_within_grid(grid, x, y)) return;
    for (int at = 0; at < PATCH_ROOM; at++)
        patch->copy[at] = at < PATCH_CORNERS
                              ? terrain_height(grid, patch->column + at % PATCH_SIDE, patch->row + at / PATCH_SIDE)
                              : NAN;
    patch->heights = patch->copy;
    patch->stride = PATCH_SIDE;
}
