/* All that lies over a finished picture: the heights of contours, labels, captions, insets and markers. */
#pragma once

#include "raster/overlay/board.h"

bool graphics_draw(const Board *board, Error *error);
