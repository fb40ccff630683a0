/* For image.lod: how coarsely each box of the bounds tree is drawn. The choice does not depend on the pane. */
#pragma once

#include "raster/depth/footprints.lanes.h"

/* A box is one coarse patch, or four, if none of it then moves by more than `lod` pixels. Cells stay small on the
 * screen too, so that no coarse patch needs clipping. 0 if it is left to the boxes within it. (x, y) counts the boxes
 * of a level above the first, and `footprints` are of its group. */
static int box_coarseness(const DepthJob *job, int level, int x, int y, const Footprints *footprints) {
    enum { LARGEST_CELL = 16 }; /* pixels */
    assert(level > 0);
    const View *view = job->view;
    const int box = y % GROUP_SIDE * GROUP_SIDE + x % GROUP_SIDE;
    const float half_width = view->pixel_angle * (float)view->width / 2,
                half_height = view->pixel_angle * (float)view->height / 2;
    const float pixels_per_unit =
        footprints->nearest_q[box] / view->pixel_angle * sqrtf(1 + half_width * half_width + half_height * half_height);
    for (int side = 1; side <= 2; side++) {
        const int coarseness = 2 * level + 1 - side;
        const float cell = (float)(1 << coarseness) * max_float(view->cell_x, view->cell_z);
        const float sag = view->bend * cell * cell / 2; /* of a flat cell's middle, under the curve */
        bool fits = cell * pixels_per_unit <= LARGEST_CELL;
        for (int i = 0; fits && i < side * side; i++) {
            const float error = coarse_error(job->coarse, coarseness, side * x + i % side, side * y + i / side);
            fits = (error + sag) * footprints->pixels_per_rise[box] <= job->lod;
        }
        if (fits) return coarseness;
    }
    return 0;
}

/* A box that is drawn at one coarseness throughout. Zeroed, it holds no cell. */
typedef struct {
    int column, row, cells; /* its north-west sample, and its side */
    int coarseness;
} EvenBox;

INLINE bool even_box_holds(EvenBox box, int column, int row) {
    return column >= box.column && column < box.column + box.cells && row >= box.row && row < box.row + box.cells;
}

/* The one that the walk comes to for a cell of the terrain. */
static EvenBox even_box_at(const DepthJob *job, const Canvas *canvas, int column, int row) {
    EvenBox box = {0};
    for (int level = job->tree->level_count - 1; level > 0 && box.coarseness == 0; level--) {
        const int cells = job->tree->levels[level].box_cells, x = column / cells, y = row / cells;
        Footprints footprints;
        project_group(job, canvas, &job->tree->levels[level], x / GROUP_SIDE, y / GROUP_SIDE, &footprints);
        box = (EvenBox){x * cells, y * cells, cells, box_coarseness(job, level, x, y, &footprints)};
    }
    return box;
}
