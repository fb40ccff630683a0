/* Laying finer grids over the terrain, so that no step or kink shows where they meet it. */
#pragma once

#include "core/heightmap/heightmap.h"
#include "core/terrain/terrain.h"

/* Takes over the samples of the map's insets, which are heights by now, and widens the terrain's range of heights. The
 * terrain's own voids have been filled. */
bool terrain_add_insets(Terrain *terrain, Heightmap *map, VoidRule rule, int threads, Notes *notes, Error *error);
