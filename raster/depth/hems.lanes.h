/* Neighbouring patches of different coarseness do not quite meet. So a side that faces the eye gets a hem: a strip
 * that hangs down into the crack, and leans out a little to cover the gaps of snapping. */
#pragma once

#include "raster/depth/near_patch.lanes.h"

#define HEM_LEAN (1.0f / 32) /* pixels */

/* It runs from corner (column, row) in steps of (across, down), with the patch on its left seen from above. */
typedef struct {
    int column, row, across, down;
} PatchSide;

static const PatchSide SOUTH_SIDE = {0, PATCH_CELLS, 1, 0}, EAST_SIDE = {PATCH_CELLS, PATCH_CELLS, 0, -1},
                       NORTH_SIDE = {PATCH_CELLS, 0, -1, 0}, WEST_SIDE = {0, 0, 0, 1};

/* A side as it lies in the view's grid. */
typedef struct {
    const View *view;
    int column, row, across, down, cells;
} Seam;

INLINE Seam seam_of(const View *view, const Patch *patch, PatchSide side) {
    const int size = 1 << patch->coarseness;
    return (Seam){view,
                  (patch->column + side.column) * size,
                  (patch->row + side.row) * size,
                  side.across,
                  side.down,
                  PATCH_CELLS * size};
}

/* The column and row, just on the neighbour's side, at which the ray through a sample crosses a seam. */
static Pair seam_crossing(const Seam *seam, ScreenPoint sample) {
    const double just = 0x1p-16; /* cells */
    const View *view = seam->view;
    const double right = (double)sample.x / SUBPIXELS, down = (double)sample.y / SUBPIXELS;
    const double ray[2] = {
        (view->ray_centre[0] + view->ray_per_x[0] * right + view->ray_per_y[0] * down) / view->cell_x,
        (view->ray_centre[2] + view->ray_per_x[2] * right + view->ray_per_y[2] * down) / -view->cell_z};
    const double look[2] = {view->ray_centre[0] / view->cell_x, view->ray_centre[2] / -view->cell_z};
    const double *per_w = view->is_parallel ? look : ray;
    double to_start[2] = {seam->column - view->anchor_column + (double)view->anchor_east / view->cell_x,
                          seam->row - view->anchor_row - (double)view->anchor_north / view->cell_z};
    for (int i = 0; view->is_parallel && i < 2; i++)
        to_start[i] -= (ray[i] - look[i]) * view->middle_w;
    const int along = seam->across ? 0 : 1;
    const double w =
        view->is_parallel && per_w[!along] == 0 ? view->back_w - sample.q : to_start[!along] / per_w[!along];
    const double reached = (per_w[along] * w - to_start[along]) * (seam->across + seam->down);
    const double cells = clamp_double(value_or(reached, 0), just, seam->cells - just);
    return (Pair){seam->column + cells * seam->across - just * seam->down,
                  seam->row + cells * seam->down + just * seam->across};
}

/* The side of one of the neighbour's cells that lies on a seam, from its first corner to its second. */
typedef struct {
    int columns[2], rows[2];
} NeighbourEdge;

/* The cell starts at (column, row), and is `size` a side. */
INLINE NeighbourEdge seam_edge_of(const Seam *seam, int column, int row, int size) {
    column += seam->across < 0 || seam->down > 0 ? size : 0;
    row += seam->across < 0 || seam->down < 0 ? size : 0;
    return (NeighbourEdge){{column, column + seam->across * size}, {row, row + seam->down * size}};
}

/* A sample is in the crack if it is over the neighbour's edge, as that is drawn. Any lower, its ray has come through
 * the neighbour, which hides the hem; or else under the terrain's edge or through a void, and must see nothing. */
static bool is_over_edge(const View *view, const ClipPoint ends[2], ScreenPoint sample) {
    const double snapping = 2; /* subpixels */
    const Vec3 edge = vec3_cross((Vec3){ends[0].x, ends[0].y, view->is_parallel ? 1 : ends[0].w},
                                 (Vec3){ends[1].x, ends[1].y, view->is_parallel ? 1 : ends[1].w});
    return vec3_dot(edge, (Vec3){sample.x, sample.y, 1}) <= snapping * sqrt(edge.x * edge.x + edge.y * edge.y);
}

typedef struct {
    float drop;      /* per unit of distance from the eye */
    int first, last; /* it hangs only between these columns, or rows if it runs down */
    Gate crack;      /* admits the samples that are in it */
} Hem;

static void draw_hem(const View *view, Canvas *canvas, const Patch *patch, PatchSide side, Hem hem) {
    const float lean = HEM_LEAN * view->pixel_angle;
    const vvec3 hang = {vf_splat((float)-side.down * lean), vf_splat(-hem.drop), vf_splat((float)-side.across * lean)};
    canvas_set_gate(canvas, hem.crack);
    for (int first = 0; first < PATCH_CELLS; first += LANES) {
        Corners top[2], bottom[2];
        for (int end = 0; end < 2; end++) {
            const vint step = first + end + vi_lane_numbers();
            const vint x = side.column + step * side.across, y = side.row + step * side.down;
            const vint column = (patch->column + x) << patch->coarseness, row = (patch->row + y) << patch->coarseness;
            const vvec3 offset = from_eye(view, column, row, (vfloat)vi_gather(patch->heights, y * patch->stride + x));
            const vint along = side.across ? column : row;
            const vmask hangs = vm_and(vi_less(vi_splat(hem.first), along), vi_less(along, vi_splat(hem.last)));
            const vfloat distance = vf_select(hangs, spread_at(view, vf_sqrt(vvec3_dot(offset, offset))), vf_splat(0));
            top[end] = project_corners(view, canvas, offset);
            bottom[end] = project_corners(view, canvas, vvec3_add(offset, vvec3_scale(hang, distance)));
        }
        draw_cells(canvas, (Corners[CELL_CORNERS]){top[0], top[1], bottom[1], bottom[0]},
                   vf_less(vf_splat(0), vf_min(vf_min(top[0].q, top[1].q), vf_min(bottom[0].q, bottom[1].q))));
    }
    canvas_set_gate(canvas, (Gate){0});
}
