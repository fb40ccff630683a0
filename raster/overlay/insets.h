/* Small drawings of the look's trail. Each has a size, from the width that was asked for, which may be NaN, and from
 * the room within the picture's margins; and is then drawn in a box of that size. */
#pragma once

#include "raster/overlay/board.h"

/* In pixels of a picture whose shorter side is 720. */
#define INSET_CORNER 10.0
#define INSET_TEXT 16.0

#define INSET_OPACITY 0.66 /* of the box behind one */

/* Altitude against distance. */
Pair profile_size(double width, Pair room, double scale);
bool profile_draw(const Board *board, const GraphicLook *graphic, Box box, Error *error);

/* From above, north up, on shaded relief. */
Pair route_map_size(double width, Pair room, double scale);
bool route_map_draw(const Board *board, const GraphicLook *graphic, Box box, Error *error);
