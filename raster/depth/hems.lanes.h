/* For image.lod: strips that hide the cracks between patches. */
#pragma once

#include "raster/depth/near_patch.lanes.h"

/* The steeper the view, the less a wrong height shows. Errors are allowed to grow by this much and no more,
 * since hems must be as deep as they are. */
INLINE float foreshortening(const View *view) {
    return sqrtf(max_float(1 - view->ray_centre[1] * view->ray_centre[1], 0.25f));
}

/* Neighbouring patches of different coarseness do not quite meet. So each side that faces the eye gets a hem,
 * which hangs below the ground by more than both their errors, and leans out a little to cover the gaps of
 * snapping. These are per unit of distance from the eye. */
INLINE float hem_drop(const DepthJob *job) {
    return job->lod > 0 ? (2 * job->lod + 0.1f) * job->view->pixel_angle / foreshortening(job->view) : 0;
}

#define HEM_LEAN (1.0f / 32) /* pixels */

/* The side runs from corner (column, row) in steps of (across, down), with the patch on its left seen from above. */
static void draw_hem(const DepthJob *job, const Patch *patch, Canvas *canvas, int column, int row, int across,
                     int down) {
    const View *view = job->view;
    const float lean = HEM_LEAN * view->pixel_angle;
    const vvec3 hang = {vf_splat((float)-down * lean), vf_splat(-hem_drop(job)), vf_splat((float)-across * lean)};
    for (int first = 0; first < PATCH_CELLS; first += LANES) {
        Corners top[2], bottom[2];
        for (int end = 0; end < 2; end++) {
            const vint step = first + end + vi_lane_numbers(), x = column + step * across, y = row + step * down;
            const vvec3 offset =
                from_eye(view, (patch->column + x) << patch->coarseness, (patch->row + y) << patch->coarseness,
                         (vfloat)vi_gather(patch->heights, y * patch->stride + x));
            top[end] = project_corners(view, canvas, offset);
            /* At the terrain's own edge both patches have the same corner, and a hem would show. */
            const vint along = (across ? patch->column + x : patch->row + y) << patch->coarseness;
            const vmask inland =
                vi_less(vi_splat(0), vi_min(along, (across ? job->terrain->columns : job->terrain->rows) - 1 - along));
            const vfloat distance = vf_select(inland, vf_sqrt(vvec3_dot(offset, offset)), vf_splat(0));
            bottom[end] = project_corners(view, canvas, vvec3_add(offset, vvec3_scale(hang, distance)));
        }
        draw_cells(canvas, (Corners[CELL_CORNERS]){top[0], top[1], bottom[1], bottom[0]},
                   vf_less(vf_splat(0), vf_min(vf_min(top[0].q, top[1].q), vf_min(bottom[0].q, bottom[1].q))));
    }
}

static void patch_draw_hems(const DepthJob *job, const Patch *patch, Canvas *canvas) {
    const View *view = job->view;
    const int west = patch->column << patch->coarseness, north = patch->row << patch->coarseness;
    const int east = west + (PATCH_CELLS << patch->coarseness), south = north + (PATCH_CELLS << patch->coarseness);
    /* A box of the tree is drawn at one coarseness throughout, so only its outer sides need them. */
    const int in_box = (PATCH_CELLS << max_int((patch->coarseness + 1) / 2 * 2, 2)) - 1;
    if (view->anchor_row >= south && !(south & in_box) && south < job->terrain->rows - 1)
        draw_hem(job, patch, canvas, 0, PATCH_CELLS, 1, 0);
    if (view->anchor_column >= east && !(east & in_box) && east < job->terrain->columns - 1)
        draw_hem(job, patch, canvas, PATCH_CELLS, PATCH_CELLS, 0, -1);
    if (view->anchor_row <= north && !(north & in_box) && north > 0)
        draw_hem(job, patch, canvas, PATCH_CELLS, 0, -1, 0);
    if (view->anchor_column <= west && !(west & in_box) && west > 0) draw_hem(job, patch, canvas, 0, 0, 0, 1);
}
