/* Whether a box is behind all that is drawn already. */
#pragma once

#include "raster/depth/footprints.lanes.h"

INLINE bool is_behind_planes(const Canvas *canvas, const Footprint *box, int first_plane, int planes) {
    const int left = box->left & -BLOCK_SIDE;
    const size_t run = (size_t)((box->right - left) / BLOCK_SIDE + 1) * BLOCK_SAMPLES;
    for (int y = box->top & -BLOCK_SIDE; y <= box->bottom; y += BLOCK_SIDE) {
        const float *block = canvas_plane(canvas, first_plane) + depth_index(&canvas->plane, left, y);
        for (const float *end = block + run; block < end; block += BLOCK_SAMPLES) {
            vfloat farthest = vf_load(block);
#pragma GCC unroll 16
            for (int i = LANES; i < planes * BLOCK_SAMPLES; i += LANES)
                farthest = vf_min(
                    farthest, vf_load(block + grid_index(i % BLOCK_SAMPLES, i / BLOCK_SAMPLES, canvas->plane_size)));
            if (vm_any(vf_less(farthest, vf_splat(box->nearest_q)))) return false;
        }
    }
    return true;
}

/* Reads the z-buffer itself. A box that shows is found out within a few blocks, since its top is tried first,
 * and a hidden one costs a sixteenth of a cycle a sample, so a coarser buffer would not repay its upkeep. */
INLINE bool is_hidden(const Canvas *canvas, const Footprint *box) {
    enum { PLANES_AT_ONCE = 4 };
    if (canvas->plane_count == 1) return is_behind_planes(canvas, box, 0, 1);
    for (int plane = 0; plane < canvas->plane_count; plane += PLANES_AT_ONCE)
        if (!is_behind_planes(canvas, box, plane, PLANES_AT_ONCE)) return false;
    return true;
}
