/* Grids that are stored south first, mirrored, rotated or sheared. */
#pragma once

#include "core/heightmap/reading.h"

/* Makes columns run east and rows south. Flips and quarter turns are exact. Anything else is resampled, and leaves
 * voids in the corners. */
bool turn_north_up(Reading *reading, bool *was_turned, Error *error);
