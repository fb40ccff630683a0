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

/* Some of the corners that a hem hangs from. */
typedef struct {
    vint column, row; /* in the view's grid */
    vvec3 offset;     /* from the eye */
} HemTop;

typedef struct {
    float drop;                                         /* per unit of distance from the eye */
    vfloat (*longest)(const void *context, HemTop top); /* the most that it may hang there, as a length */
    const void *context;
} Hem;

INLINE void draw_hem(const View *view, Canvas *canvas, const Patch *patch, PatchSide side, Hem hem) {
    const float lean = HEM_LEAN * view->pixel_angle;
    const vvec3 hang = {vf_splat((float)-side.down * lean), vf_splat(-hem.drop), vf_splat((float)-side.across * lean)};
    for (int first = 0; first < PATCH_CELLS; first += LANES) {
        Corners top[2], bottom[2];
        for (int end = 0; end < 2; end++) {
            const vint step = first + end + vi_lane_numbers();
            const vint x = side.column + step * side.across, y = side.row + step * side.down;
            const vint column = (patch->column + x) << patch->coarseness, row = (patch->row + y) << patch->coarseness;
            const vvec3 offset = from_eye(view, column, row, (vfloat)vi_gather(patch->heights, y * patch->stride + x));
            const vfloat longest = hem.longest(hem.context, (HemTop){column, row, offset});
            const vfloat distance = vf_min(vf_sqrt(vvec3_dot(offset, offset)), longest / hem.drop);
            top[end] = project_corners(view, canvas, offset);
            bottom[end] = project_corners(view, canvas, vvec3_add(offset, vvec3_scale(hang, distance)));
        }
        draw_cells(canvas, (Corners[CELL_CORNERS]){top[0], top[1], bottom[1], bottom[0]},
                   vf_less(vf_splat(0), vf_min(vf_min(top[0].q, top[1].q), vf_min(bottom[0].q, bottom[1].q))));
    }
}
