/* Grids that are stored south first, mirrored or rotated. */
#pragma once

#include "core/heightmap/heightmap.h"

/* Makes columns run east and rows south. Flips and quarter turns are exact. Any other angle is resampled onto
 * the map's axes, and leaves voids in the corners. */
bool heightmap_turn_north_up(Heightmap *map, Notes *notes, Error *error);
