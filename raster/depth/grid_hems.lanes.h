/* For image.lod: the hems of the terrain's own grid, which show only in the cracks that they are for. */
#pragma once

#include "raster/depth/coarseness.lanes.h"
#include "raster/depth/hems.lanes.h"

/* The line of samples that a hem hangs from. */
typedef struct {
    const DepthJob *job;
    const Canvas *canvas;
    int column, row;   /* of the terrain, where it starts */
    int across, down;  /* its direction, with the patch on its left seen from above */
    int cells;         /* of the terrain */
    EvenBox neighbour; /* the last that was asked about */
} Seam;

/* The cell along the seam whose side the ray through a place on the screen passes, at whatever height. */
static int seam_cell_before(const Seam *seam, ScreenPoint sample) {
    const View *view = seam->job->view;
    const double right = (double)sample.x / SUBPIXELS, down = (double)sample.y / SUBPIXELS;
    const double per_w[2] = {
        (view->ray_centre[0] + view->ray_per_x[0] * right + view->ray_per_y[0] * down) / view->cell_x,
        (view->ray_centre[2] + view->ray_per_x[2] * right + view->ray_per_y[2] * down) / -view->cell_z};
    const double to_start[2] = {seam->column - view->anchor_column + (double)view->anchor_east / view->cell_x,
                                seam->row - view->anchor_row - (double)view->anchor_north / view->cell_z};
    const int along = seam->across ? 0 : 1;
    const double w = to_start[!along] / per_w[!along];
    const double cells = (per_w[along] * w - to_start[along]) * (seam->across + seam->down);
    return (int)clamp_double(value_or(cells, 0), 0, seam->cells - 1);
}

static ClipPoint terrain_corner(const DepthJob *job, int column, int row) {
    return view_transform(job->view, column, row, terrain_height(job->terrain, column, row));
}

/* Whether a sample is in the crack: over the neighbour's edge, as that is drawn. Any lower, its ray has come through
 * the neighbour, which hides the hem; or else under the terrain's edge or through a void, and must see nothing. */
static bool is_in_crack(void *context, ScreenPoint sample) {
    const double snapping = 2; /* subpixels */
    Seam *seam = context;
    const int steps = seam_cell_before(seam, sample), across = seam->across, down = seam->down;
    const int column = seam->column + steps * across - (across < 0 || down > 0),
              row = seam->row + steps * down - (across < 0 || down < 0); /* of the neighbour's cell */
    if (!even_box_holds(seam->neighbour, column, row))
        seam->neighbour = even_box_at(seam->job, seam->canvas, column, row);

    const int size = 1 << seam->neighbour.coarseness;
    const int first_column = across ? column / size * size + (across < 0) * size : seam->column,
              first_row = down ? row / size * size + (down < 0) * size : seam->row;
    const ClipPoint a = terrain_corner(seam->job, first_column, first_row),
                    b = terrain_corner(seam->job, first_column + across * size, first_row + down * size);
    const Vec3 edge = vec3_cross((Vec3){a.x, a.y, a.w}, (Vec3){b.x, b.y, b.w});
    return vec3_dot(edge, (Vec3){sample.x, sample.y, 1}) <= snapping * sqrt(edge.x * edge.x + edge.y * edge.y);
}

/* At the terrain's own edge both patches have the same corner. */
INLINE vfloat longest_grid_hem(const void *context, HemTop top) {
    const Seam *seam = context;
    const Terrain *terrain = seam->job->terrain;
    const vint along = seam->across ? top.column : top.row;
    const int last = (seam->across ? terrain->columns : terrain->rows) - 1;
    return vf_select(vi_less(vi_splat(0), vi_min(along, last - along)), vf_splat(INFINITY), vf_splat(0));
}

static void draw_grid_hem(const DepthJob *job, const Patch *patch, Canvas *canvas, PatchSide side) {
    Seam seam = {.job = job,
                 .canvas = canvas,
                 .column = (patch->column + side.column) << patch->coarseness,
                 .row = (patch->row + side.row) << patch->coarseness,
                 .across = side.across,
                 .down = side.down,
                 .cells = PATCH_CELLS << patch->coarseness};
    canvas_set_gate(canvas, (Gate){is_in_crack, &seam});
    draw_hem(job->view, canvas, patch, side, (Hem){hem_drop(job), longest_grid_hem, &seam});
    canvas_set_gate(canvas, (Gate){0});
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
