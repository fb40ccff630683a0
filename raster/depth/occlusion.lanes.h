/* Whether a box is behind all that is drawn already. */
#pragma once

#include "raster/depth/canvas.lanes.h"

/* Of something that is yet to be drawn: pixels of the planes, inclusive. */
typedef struct {
    int left, top, right, bottom;
    float nearest_q;
} PlaneBox;

enum { PLANES_AT_ONCE = 4 };

/* Over a block, and the same one in the planes that follow. Every lane has its share of their samples. */
INLINE vfloat farthest_in_planes(const Canvas *canvas, const float *block, int planes) {
    vfloat farthest = vf_load(block);
#pragma GCC unroll 16
    for (int i = LANES; i < planes * BLOCK_SAMPLES; i += LANES)
        farthest =
            vf_min(farthest, vf_load(block + grid_index(i % BLOCK_SAMPLES, i / BLOCK_SAMPLES, canvas->plane_size)));
    return farthest;
}

INLINE bool is_behind_planes(const Canvas *canvas, const PlaneBox *box, int first_plane, int planes) {
    const int left = box->left & -BLOCK_SIDE;
    const size_t run = (size_t)((box->right - left) / BLOCK_SIDE + 1) * BLOCK_SAMPLES;
    for (int y = box->top & -BLOCK_SIDE; y <= box->bottom; y += BLOCK_SIDE) {
        const float *block = canvas_plane(canvas, first_plane) + depth_index(&canvas->plane, left, y);
        for (const float *end = block + run; block < end; block += BLOCK_SAMPLES) {
            if (vm_any(vf_less(farthest_in_planes(canvas, block, planes), vf_splat(box->nearest_q)))) return false;
        }
    }
    return true;
}

/* Reads the z-buffer itself. A box that shows is found out within a few blocks, since its top is tried first,
 * and a hidden one costs a sixteenth of a cycle a sample, so a coarser buffer would not repay its upkeep. */
INLINE bool is_hidden(const Canvas *canvas, const PlaneBox *box) {
    if (canvas->plane_count == 1) return is_behind_planes(canvas, box, 0, 1);
    for (int plane = 0; plane < canvas->plane_count; plane += PLANES_AT_ONCE)
        if (!is_behind_planes(canvas, box, plane, PLANES_AT_ONCE)) return false;
    return true;
}

/* is_hidden, for the `chosen` boxes, which are on two by two blocks at most. All four are read, since a branch would
 * often be guessed wrong. Returns a bit for each. */
INLINE int hidden_on_four_blocks(const Canvas *canvas, PixelBounds bounds, vfloat nearest_q, vmask chosen) {
    enum { BLOCKS = 4 };
    uint32_t starts[BLOCKS][LANES];
#pragma GCC unroll 4
    for (int i = 0; i < BLOCKS; i++) {
        const vpair corner = vp_of(i & 1 ? bounds.right : bounds.left, i & 2 ? bounds.bottom : bounds.top);
        store_indices(starts[i], pixel_indices(canvas, corner & -BLOCK_SIDE));
    }
    int hidden = 0;
    for (unsigned lanes = vm_bits(chosen); lanes;) {
        const int lane = take_lane(&lanes);
        vfloat farthest = vf_splat(INFINITY);
        for (int plane = 0; plane < canvas->plane_count; plane += PLANES_AT_ONCE)
#pragma GCC unroll 4
            for (int i = 0; i < BLOCKS; i++)
                farthest =
                    vf_min(farthest_in_planes(canvas, canvas_plane(canvas, plane) + starts[i][lane], PLANES_AT_ONCE),
                           farthest);
        hidden |= !vm_any(vf_less(farthest, vf_splat(nearest_q[lane]))) << lane;
    }
    return hidden;
}

/* The `wanted` cells, less those that are hidden. One sample in the middle of each clears most of the rest. */
INLINE vmask cells_that_may_show(const Canvas *canvas, PixelBounds bounds, const vfloat q[CELL_CORNERS], vmask wanted) {
    const vfloat zero = vf_splat(0); /* in place of a void's NaN */
    const vfloat nearest_q =
        vf_max(vf_max(vf_max(q[0], zero), vf_max(q[1], zero)), vf_max(vf_max(q[2], zero), vf_max(q[3], zero)));
    const vpair middle = vp_of((bounds.left + bounds.right) >> 1, (bounds.top + bounds.bottom) >> 1);
    const vint index = vi_select(wanted, pixel_indices(canvas, middle), vi_splat(0));
    const vmask in_doubt = vm_and(wanted, vf_at_most(nearest_q, (vfloat)vi_gather(canvas->plane.q, index)));
    const vint reach = vi_max(bounds.right - (bounds.left & -BLOCK_SIDE), bounds.bottom - (bounds.top & -BLOCK_SIDE));
    const vmask compact = vm_and(in_doubt, vi_less(reach, vi_splat(2 * BLOCK_SIDE)));
    int hidden = hidden_on_four_blocks(canvas, bounds, nearest_q, compact);
    for (unsigned lanes = vm_bits(vm_and_not(in_doubt, compact)); lanes;) {
        const int i = take_lane(&lanes);
        const PlaneBox box = {bounds.left[i], bounds.top[i], bounds.right[i], bounds.bottom[i], nearest_q[i]};
        hidden |= is_hidden(canvas, &box) << i;
    }
    return vm_and(wanted, vi_equal(vi_splat(hidden) & vi_splat(1) << vi_lane_numbers(), vi_splat(0)));
}
