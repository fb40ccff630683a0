/* The least and greatest height of every patch of the terrain, of every 4 x 4 patches, and so on up. */
#pragma once

#include "core/base/error.h"
#include "core/terrain/terrain.h"
#include "raster/land/patches.h"

enum { MAX_TREE_LEVELS = 10 }; /* enough for MAX_GRID_SIDE */

typedef struct {
    BoxGroup *groups; /* row by row */
    int across, down;
    int box_cells; /* the side of one box */
} TreeLevel;

/* The boxes of level 0 are patches. The last level has one group. */
typedef struct {
    TreeLevel levels[MAX_TREE_LEVELS];
    int level_count;
} BoundsTree;

/* Call bounds_tree_free afterwards, whatever the result. */
bool bounds_tree_build(BoundsTree *tree, const Terrain *terrain, int threads, Error *error);
void bounds_tree_free(BoundsTree *tree);
