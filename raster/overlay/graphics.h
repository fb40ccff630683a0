/* All that is painted over a finished picture: labels, then captions and insets, and last the markers. */
#pragma once

#include "raster/overlay/board.h"
#include "raster/overlay/tracks.h"

bool graphics_draw(const Board *board, const Tracks *tracks, Error *error);
