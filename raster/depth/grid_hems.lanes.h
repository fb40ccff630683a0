/* For image.lod: the hems of the terrain's own grid. */
#pragma once

#include "raster/depth/coarseness.lanes.h"
#include "raster/depth/hems.lanes.h"

typedef struct {
    const DepthJob *job;
    const Canvas *canvas;
    Seam seam;
    EvenBox neighbour; /* the last that was asked about */
} GridCrack;

static bool is_in_grid_crack(void *context, ScreenPoint sample) {
    GridCrack *crack = context;
    const DepthJob *job = crack->job;
    const Pair place = seam_crossing(&crack->seam, sample);
    const int column = (int)place.x, row = (int)place.y;
    if (!even_box_holds(crack->neighbour, column, row)) crack->neighbour = even_box_at(job, crack->canvas, column, row);

    const int size = 1 << crack->neighbour.coarseness;
    const NeighbourEdge edge = seam_edge_of(&crack->seam, column / size * size, row / size * size, size);
    ClipPoint ends[2];
    for (int i = 0; i < 2; i++)
        ends[i] = view_transform(job->view, edge.columns[i], edge.rows[i],
                                 terrain_height(job->terrain, edge.columns[i], edge.rows[i]));
    return is_over_edge(job->view, ends, sample);
}

/* At the terrain's own edge both patches have the same corner, so the hem ends there. */
static void draw_grid_hem(const DepthJob *job, const Patch *patch, Canvas *canvas, PatchSide side) {
    GridCrack crack = {job, canvas, .seam = seam_of(job->view, patch, side)};
    const int last = (side.across ? job->terrain->columns : job->terrain->rows) - 1;
    draw_hem(job->view, canvas, patch, side, (Hem){hem_drop(job), 0, last, {is_in_grid_crack, &crack}});
}

static void patch_draw_hems(const DepthJob *job, const Patch *patch, Canvas *canvas) {
    const View *view = job->view;
    const int west = patch->column << patch->coarseness, north = patch->row << patch->coarseness;
    const int east = west + (PATCH_CELLS << patch->coarseness), south = north + (PATCH_CELLS << patch->coarseness);
    /* A box of the tree is drawn at one coarseness throughout, so only its outer sides need them. */
    const int in_box = (PATCH_CELLS << max_int((patch->coarseness + 1) / 2 * 2, 2)) - 1;
    if (view->anchor_row >= south && !(south & in_box) && south < job->terrain->rows - 1)
        draw_grid_hem(job, patch, canvas, SOUTH_SIDE);
    if (view->anchor_column >= east && !(east & in_box) && east < job->terrain->columns - 1)
        draw_grid_hem(job, patch, canvas, EAST_SIDE);
    if (view->anchor_row <= north && !(north & in_box) && north > 0) draw_grid_hem(job, patch, canvas, NORTH_SIDE);
    if (view->anchor_column <= west && !(west & in_box) && west > 0) draw_grid_hem(job, patch, canvas, WEST_SIDE);
}
