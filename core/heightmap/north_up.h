/* Grids that are stored south first, mirrored, rotated or sheared. */
#pragma once

#include "core/heightmap/reading.h"

/* Makes columns run east and rows south. Flips and quarter turns are exact. Anything else is resampled, and leaves
 * voids in the corners. Pages are only marked, to be turned as they are read. */
bool turn_north_up(Reading *reading, bool *was_turned, Error *error);

/* Bilinear, and NaN off the grid. A sample with no weight does not count, even if it is a void. */
float heightmap_between_samples(const Heightmap *map, Pair at);
