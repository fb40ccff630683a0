/* Heights, written along the heavier contours wherever one runs straight enough, in sight and with room around it. */
#pragma once

#include "raster/overlay/board.h"

/* They keep clear of the boxes of the look's graphics. */
bool contour_heights_draw(const Board *board, const Box *graphic_boxes, Error *error);
