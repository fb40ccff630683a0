/* For image.lod: the terrain with every second sample, every fourth and so on, and how wrong each is where. */
#pragma once

#include "raster/depth/bounds_tree.h"

enum { MAX_COARSENESS = 12 };

/* Grid k keeps every 2^k-th sample. Its triangles are split the same way, so each covers four of the next finer. */
typedef struct {
    Terrain samples; /* only its size and heights are set */
    float *errors;   /* for each whole patch, row by row: no height of the terrain is farther from its surface */
    int across, down;
} CoarseGrid;

/* A zeroed CoarseGrids has none. Grid 0 is the terrain itself, and has no errors. */
typedef struct {
    CoarseGrid grids[MAX_COARSENESS + 1];
    int count;
} CoarseGrids;

/* Call coarse_grids_free afterwards, whatever the result. */
bool coarse_grids_build(CoarseGrids *coarse, const Terrain *terrain, int threads, Error *error);
void coarse_grids_free(CoarseGrids *coarse);

/* Infinite for a patch that has a void or reaches past the terrain's edge, since those must be drawn in full. */
static inline float coarse_error(const CoarseGrids *coarse, int coarseness, int x, int y) {
    if (coarseness == 0) return 0;
    if (coarseness >= coarse->count) return INFINITY;
    const CoarseGrid *grid = &coarse->grids[coarseness];
    return x < grid->across && y < grid->down ? grid->errors[grid_index(x, y, grid->across)] : INFINITY;
}
