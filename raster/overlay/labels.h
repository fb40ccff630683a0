/* Names of places, drawn over the finished picture. */
#pragma once

#include "raster/overlay/board.h"

/* They give way to the look's graphics, which take up `graphic_boxes`. */
bool labels_draw(const Board *board, const Box *graphic_boxes, Error *error);
