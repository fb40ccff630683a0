/* Whether a place can be seen, for what is drawn after the depths are gone. */
#pragma once

#include "raster/overlay/board.h"

/* By how many pixels the ground or water in front of a place stands over it; it stops counting at `enough`. The ground
 * right around the place does not count, and its own mountain's shoulder counts for `shoulder` pixels less. */
double hidden_by(const Board *board, Vec3 place, double shoulder, double enough);
