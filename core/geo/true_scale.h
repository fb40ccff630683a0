/* How large a north-up grid's cells are on the ground. */
#pragma once

#include "core/base/notes.h"
#include "core/geo/georeference.h"

/* In metres, east and north, at the middle of the grid: the world is flat, so one size must serve all of it.
 * Warns if that is more than 2% out at an edge. */
Pair true_cell_size(const Georeference *geo, int columns, int rows, Notes *notes);
