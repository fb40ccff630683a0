/* Splitting real heights into levels of relief, and adding those up again somewhere else. */
#pragma once

#include "raster/land/land.h"

/* No window here is wider or longer. Its first column and row must be even. */
enum { RELIEF_SIDE = LAND_SIDE + 4 };

/* What the made-up country would be in a window, row by row, if nothing real were near. */
bool relief_invent(const LandSource *source, LevelWindow window, float *heights, Error *error);

/* Lowers the terrain's sea to where its bed would be, in a window of heights whose rows are `pitch` long. Country
 * that meets those heights then stays under water along the terrain's edge. */
void relief_sink_sea(const Land *land, LevelWindow window, float *heights, int pitch);
