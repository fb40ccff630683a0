/* terrain.origin and terrain.crs: putting a grid on the map. */
#pragma once

#include "core/heightmap/reading.h"

/* For a file that says where it lies, in GDAL's six numbers. The map has its size, and the file's own CRS if there is
 * one. Replaces that with terrain.crs, or guesses one for cells that look like degrees. */
bool place_by_transform(Reading *reading, const double transform[6], Error *error);

/* Places the map by terrain.origin, if that is given. Refuses a CRS for a grid that nothing places. */
bool place_at_origin(Reading *reading, Error *error);
