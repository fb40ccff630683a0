/* Most blocks are even: they show only sky, or one stretch of ground that is all at about the same depth. The pixels of
 * such ground share one footprint and one haze, which are worked out for the block's middle. */
#pragma once

#include "raster/shade/natural/blocks.lanes.h"
#include "raster/shade/natural/ground.lanes.h"
#include "raster/shade/natural/layers.lanes.h"

#define EVEN_DEPTH 0.04f /* the most by which a pixel's q differs from its block's, as a share */

typedef struct {
    _Alignas(64) float q[RUN_PIXELS];            /* of each of their pixels */
    float level[RUN_BLOCKS], length[RUN_BLOCKS]; /* see SharedPlan */
    float clearness_at_zero[RUN_BLOCKS], clearness_per_q[RUN_BLOCKS];
    TapPlans taps[RUN_BLOCKS / LANES];
    BlockSet of_sky, of_ground;
    BlockSet fading; /* ground that may be near the end of made-up country */
} EvenBlocks;

INLINE SharedPlan plan_of_block(const EvenBlocks *even, int block) {
    return (SharedPlan){even->level[block], even->length[block], even->clearness_at_zero[block],
                        even->clearness_per_q[block]};
}

INLINE BlockSet blocks_at_one_depth(float *restrict q, const DepthPlane *restrict planes, int plane_count,
                                    const BlockShapes *shapes, const RunPlace *run, BlockSet wanted) {
    BlockSet found = 0;
    while (wanted) {
        const int block = take_block(&wanted);
        const float middle_q = shapes->middle_q[block];
        vmask is_even = vm_first(LANES);
#pragma GCC unroll 4
        for (int first = block * BLOCK_SAMPLES; first < (block + 1) * BLOCK_SAMPLES; first += LANES) {
            vfloat mean;
            const vmask is_whole =
                are_whole(planes, plane_count, run->start + (size_t)first, shapes->tolerance[block], &mean);
            is_even =
                vm_and(vm_and(is_even, is_whole), vf_at_most(vf_abs(mean - middle_q), vf_splat(EVEN_DEPTH * middle_q)));
            vf_store(q + first, mean);
        }
        found |= (BlockSet)vm_all(is_even) << block;
    }
    return found;
}

/* A line through the clearness at the blocks' middles, and at the nearest that their pixels can be. */
INLINE void plan_even_haze(EvenBlocks *even, const ShadeJob *job, const Fragments *middles, const GroundSpot *spot,
                           int first) {
    const Haze *haze = &job->natural->haze;
    const vfloat nearest_w = spot->w * (1 / (1 + EVEN_DEPTH));
    const vfloat at_middle = haze_clearness(haze, spot->point, middles->length * spot->w),
                 at_nearest =
                     haze_clearness(haze, point_at(job->view, middles->ray, nearest_w), middles->length * nearest_w);
    const vfloat from_zero = (at_nearest - at_middle) * (1 / EVEN_DEPTH);
    vf_store(even->clearness_at_zero + first, at_middle - from_zero);
    vf_store(even->clearness_per_q + first, from_zero * spot->w);
}

/* Of the blocks from `first` on, one to a lane. Cliffs are left out, since tiles do not serve them. */
INLINE void plan_even_ground(EvenBlocks *even, const ShadeJob *job, const BlockShapes *shapes, const RunPlace *run,
                             int first) {
    const Fragments middles =
        fragments_along(job->view, block_rays(job->view, run->left + first * BLOCK_SIDE, run->top),
                        sight_of_ground(vf_load(shapes->middle_q + first)), shapes_from_block(shapes, first));
    GroundColor ground;
    ground_color_plan(&ground, job, &job->natural->haze, &middles);
    even->of_ground &= ~((BlockSet)vm_bits(vf_less(vf_splat(0), ground.own_share)) << first);
    vf_store(even->level + first, ground.level);
    vf_store(even->length + first, ground.length);
    plan_even_haze(even, job, &middles, &ground.spot, first);
    const Footprint footprint = footprint_on_ground(&ground, &middles.shape);
    even->taps[first / LANES] =
        taps_plan(&job->natural->levels, ground_tap_span(job->natural), &footprint, ground.level);

    const float margin = 1.25f; /* more than a pixel of the block is farther off than its middle */
    ground.spot.point = vvec3_scale(ground.spot.point, vf_splat(margin));
    even->fading |= (BlockSet)vm_bits(vf_less(ground_presence(job, &ground.spot), vf_splat(1))) << first;
}

/* Among the `wanted` blocks of a run. */
static void even_blocks_find(EvenBlocks *even, const ShadeJob *job, const BlockShapes *shapes, const RunPlace *run,
                             BlockSet wanted) {
    const BlockSet found = job->plane_count == USUAL_SAMPLES
                               ? blocks_at_one_depth(even->q, job->planes, USUAL_SAMPLES, shapes, run, wanted)
                               : blocks_at_one_depth(even->q, job->planes, job->plane_count, shapes, run, wanted);
    BlockSet has_ground = 0;
    for (int first = 0; first < run->blocks; first += LANES)
        has_ground |= (BlockSet)vm_bits(vf_less(vf_splat(0), vf_load(shapes->middle_q + first))) << first;
    even->of_sky = found & ~has_ground;
    even->of_ground = found & has_ground;
    even->fading = 0;
    for (int first = 0; first < run->blocks; first += LANES)
        if (even->of_ground >> first & ALL_LANES) plan_even_ground(even, job, shapes, run, first);
}
