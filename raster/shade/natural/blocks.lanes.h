/* How the ground lies in each block of pixels, which gives the shape of their footprints. A lane is a block here, so
 * this costs a sixteenth of what it would for each pixel. */
#pragma once

#include "raster/shade/natural/fragment.lanes.h"

#define MOST_ANISOTROPY 4.0f  /* a longer footprint is widened */
#define LONG_SIDE_SHARE 0.12f /* of the long side's excess that is added to the width, which saves many texels */

/* In widths of a pixel. */
#define SAME_SURFACE 8.0f    /* samples this far apart in depth, beyond what the slope explains, are one fragment */
#define STEEPEST_SLOPE 40.0f /* the most that the depth is taken to change from a pixel to the next */

/* Tiles are laid out as seen from above, so they cannot serve a cliff. These are the breadth of a pixel's footprint,
 * in pixels, or about the cosine of the slope: between them the cliff's own shading takes over. */
#define CLIFF_BEGINS 0.36f
#define CLIFF_ALONE 0.26f
#define NARROWEST_FOOTPRINT 0.6f /* on steep ground, finer tiles would be finer along the slope than anyone sees */

/* In pixels, where a block has too little ground to tell: on a skyline, which is seen at a graze. */
#define SLIVER_FOOTPRINT 4.0f

/* A run is part of a row of blocks. A BlockSet has a bit for each of them. */
enum { RUN_BLOCKS = 64, RUN_PIXELS = RUN_BLOCKS * BLOCK_SAMPLES };
typedef uint64_t BlockSet;

INLINE BlockSet only_block(int block) {
    return (BlockSet)1 << block;
}

INLINE BlockSet first_blocks(int count) {
    return count < RUN_BLOCKS ? only_block(count) - 1 : ~(BlockSet)0;
}

/* Takes the first out of a set, which must have one. */
INLINE int take_block(BlockSet *blocks) {
    const int block = __builtin_ctzll(*blocks);
    *blocks &= *blocks - 1;
    return block;
}

typedef struct {
    int left, top, blocks; /* `top` is in the image */
    size_t start;          /* in the depth planes */
} RunPlace;

/* A FootprintShape, for each block of a run; and how far its samples' q may differ within one fragment, as a share. */
typedef struct {
    _Alignas(64) float long_east[RUN_BLOCKS], long_north[RUN_BLOCKS], length[RUN_BLOCKS], width[RUN_BLOCKS];
    float cliff[RUN_BLOCKS], tolerance[RUN_BLOCKS];
    float middle_q[RUN_BLOCKS];
} BlockShapes;

/* Of the steps along four values of q, as shares of q. An edge spoils one of them, so the gentlest has the most say.
 * NaN if no two neighbours are ground. */
INLINE vfloat typical_slope(const vfloat q[BLOCK_SIDE], float steepest) {
    const float tiny = 1e-18f, most_over_gentlest = 1.5f; /* `tiny` is below any q */
    vfloat gentlest = vf_splat(1), sum = vf_splat(0);
    for (int i = 0; i + 1 < BLOCK_SIDE; i++) {
        const vfloat slope = (q[i + 1] - q[i] + tiny) / (vf_max(q[i], q[i + 1]) + tiny);
        gentlest = vf_select(vf_less(vf_abs(slope), vf_abs(gentlest)), slope, gentlest);
        sum += slope;
    }
    const vfloat mean = sum * (1.0f / (BLOCK_SIDE - 1)), most = gentlest * most_over_gentlest;
    const vfloat slope = vf_min(vf_max(mean, vf_min(gentlest, most)), vf_max(gentlest, most));
    return vf_select(vf_less(vf_abs(gentlest), vf_splat(1)), vf_clamp(slope, -steepest, steepest), vf_splat(NAN));
}

INLINE void store_block_shapes(BlockShapes *shapes, int first, const View *view, vvec3 ray, vfloat slope_x,
                               vfloat slope_y) {
    const float pixel = (float)view_footprint(view, 1, 1), most_tolerance = 0.5f; /* so that sky never joins ground */
    const vfloat sliver = vf_splat(SLIVER_FOOTPRINT * pixel);
    const vmask is_known = vf_at_most(vf_splat(0), vf_abs(slope_x) + vf_abs(slope_y));
    const vvec3 across = surface_step(view->ray_per_x, ray, vf_splat(1), slope_x),
                down = surface_step(view->ray_per_y, ray, vf_splat(1), slope_y);
    const vfloat across_squared = across.x * across.x + across.z * across.z,
                 down_squared = down.x * down.x + down.z * down.z;
    const vvec3 longer = vvec3_select(vf_less(across_squared, down_squared), down, across);
    const vfloat length = vf_select(is_known, vf_sqrt(vf_max(across_squared, down_squared) + 1e-30f), sliver);
    const vfloat breadth = vf_select(is_known, vf_abs(across.x * down.z - across.z * down.x) / length, sliver);
    const vfloat least = vf_max(breadth, vf_splat(NARROWEST_FOOTPRINT * pixel));
    vf_store(shapes->long_east + first, vf_select(is_known, longer.x / length, vf_splat(0)));
    vf_store(shapes->long_north + first, vf_select(is_known, longer.z / length, vf_splat(0)));
    vf_store(shapes->length + first, length);
    vf_store(shapes->width + first,
             vf_max(least + LONG_SIDE_SHARE * vf_positive(length - least), length * (1 / MOST_ANISOTROPY)));
    vf_store(shapes->cliff + first, vf_ramp(breadth, CLIFF_BEGINS * pixel, CLIFF_ALONE * pixel));
    const vfloat slopes = vf_select(is_known, vf_abs(slope_x) + vf_abs(slope_y), vf_splat(0));
    vf_store(shapes->tolerance + first, vf_min(SAME_SURFACE * pixel + slopes, vf_splat(most_tolerance)));
}

/* From a row and a column of each block's own first samples, so that it does not depend on the panes. */
static void block_shapes_find(BlockShapes *shapes, const ShadeJob *job, const RunPlace *run) {
    enum { ROW = 2, COLUMN = 1 };
    const View *view = job->view;
    const float *depths = job->planes->q + run->start;
    const int blocks = run->blocks;
    _Alignas(64) float row[BLOCK_SIDE][RUN_BLOCKS] = {0}, column[BLOCK_SIDE][RUN_BLOCKS] = {0};
    for (int block = 0; block < blocks; block++)
#pragma GCC unroll 4
        for (int i = 0; i < BLOCK_SIDE; i++) {
            row[i][block] = depths[block * BLOCK_SAMPLES + ROW * BLOCK_SIDE + i];
            column[i][block] = depths[block * BLOCK_SAMPLES + i * BLOCK_SIDE + COLUMN];
        }
    const float steepest = (float)view_footprint(view, 1, STEEPEST_SLOPE);
    for (int first = 0; first < blocks; first += LANES) {
        vfloat along_row[BLOCK_SIDE], down_column[BLOCK_SIDE];
        for (int i = 0; i < BLOCK_SIDE; i++) {
            along_row[i] = vf_load(row[i] + first);
            down_column[i] = vf_load(column[i] + first);
        }
        store_block_shapes(shapes, first, view,
                           true_ray(view, block_rays(view, run->left + first * BLOCK_SIDE, run->top)).along,
                           typical_slope(along_row, steepest), typical_slope(down_column, steepest));
        vf_store(shapes->middle_q + first, (along_row[ROW] + down_column[COLUMN]) * 0.5f);
    }
}

INLINE FootprintShape shape_of_block(const BlockShapes *shapes, int block) {
    return (FootprintShape){vf_splat(shapes->long_east[block]), vf_splat(shapes->long_north[block]),
                            vf_splat(shapes->length[block]), vf_splat(shapes->width[block]),
                            vf_splat(shapes->cliff[block])};
}

/* Of the blocks from `first` on, one to a lane. */
INLINE FootprintShape shapes_from_block(const BlockShapes *shapes, int first) {
    return (FootprintShape){vf_load(shapes->long_east + first), vf_load(shapes->long_north + first),
                            vf_load(shapes->length + first), vf_load(shapes->width + first),
                            vf_load(shapes->cliff + first)};
}

INLINE FootprintShape shapes_of_blocks(const BlockShapes *shapes, vint blocks) {
    return (FootprintShape){(vfloat)vi_gather(shapes->long_east, blocks), (vfloat)vi_gather(shapes->long_north, blocks),
                            (vfloat)vi_gather(shapes->length, blocks), (vfloat)vi_gather(shapes->width, blocks),
                            (vfloat)vi_gather(shapes->cliff, blocks)};
}
