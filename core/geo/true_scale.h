/* How large a grid's cells are on the ground, and which way they lie. */
#pragma once

#include "core/base/notes.h"
#include "core/geo/georeference.h"

#define WORRYING_ERROR 0.02 /* as a share of a distance */

/* The steps on the map that go one unit of it east and north on the ground. */
typedef struct {
    Pair east, north;
    bool is_sheared;
} Compass;

/* At the middle of the grid. It is the map's own axes unless those are reversed, or (if `undo_shear`) so far from
 * square on the ground that distances would be more than 2% out, as on a sinusoidal map. */
Compass true_compass(const Georeference *geo, int columns, int rows, bool undo_shear);

/* The width and length in metres of the cell at a column and row, to six digits. It needs a CRS. */
Pair measure_cell(const Georeference *geo, Pair at);

/* By what share the cells at the north or south edge differ in width from those in the middle. It needs a CRS. */
double east_west_error(const Georeference *geo, int columns, int rows);

/* Of a north-up grid. In metres, east and north, at the middle of the grid: the world is flat, so one size must serve
 * all of it. Warns if that is more than 2% out at an edge. */
Pair true_cell_size(const Georeference *geo, int columns, int rows, bool is_curved, Notes *notes);
