/* The made-up country at the levels of its nodes and above, where it borrows nothing. */
#pragma once

#include "raster/land/relief.h"

/* Both are filled row by row, in rows that are `pitch` long and have room for whole vectors. `hills` must be zeroed,
 * and gets what noise adds to `heights`. The window is at most RELIEF_SIDE each way. */
void broad_shape_fill(const Land *land, LevelWindow window, int pitch, float *heights, float *hills);
