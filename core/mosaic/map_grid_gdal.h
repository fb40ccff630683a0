/* How one grid lies on another. */
#pragma once

#include "core/mosaic/mosaic_gdal.h"

/* Between samples' centres: (0, 0) is the first sample itself. Empty if `least` is past `most`. */
typedef struct {
    Pair least, most;
} GridBox;

#define EMPTY_BOX ((GridBox){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}})

static inline bool grid_box_is_empty(GridBox box) {
    return !(box.least.x <= box.most.x && box.least.y <= box.most.y);
}

GridBox grid_box_union(GridBox a, GridBox b);

/* The samples that are inside it. */
GridBox grid_box_within(GridBox box);

/* The grid's samples that are inside it or next to it, and one more all round. */
GridBox grid_box_around(GridBox box, const MapGrid *grid);

/* With the mosaic's own copy of the CRS. */
bool map_grid_of(Mosaic *mosaic, const Georeference *geo, int columns, int rows, MapGrid *grid, Error *error);

/* It borrows the CRS. */
Georeference map_grid_georeference(const MapGrid *grid);

/* How much x goes once round the globe; 0 unless x is longitude. */
double map_grid_turn(const MapGrid *grid);

/* The size on the ground of the cell in the middle, in metres if the map is known. */
Pair map_grid_cell(const MapGrid *grid);

/* The same lattice, from another sample to another. The box's corners are whole; it may reach outside the grid. Fails
 * if it is too large for GDAL. */
bool map_grid_part(const MapGrid *grid, GridBox box, MapGrid *part, Error *error);

/* The box on `onto` around the outer edges of the grid's pixels. It is empty if the grid has no place on that map. */
bool map_grid_box(Mosaic *mosaic, const MapGrid *grid, const MapGrid *onto, GridBox *box, Error *error);

/* The column and row of `onto` at the grid's first sample, if every sample of the grid lies on that lattice, extended
 * as far as need be; otherwise NaN. */
bool map_grid_offset(Mosaic *mosaic, const MapGrid *grid, const MapGrid *onto, Pair *offset, Error *error);
