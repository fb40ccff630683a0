/* Filtering a pyramid of colour tiles over each pixel's footprint.
 *
 * The two levels whose texels are nearest to the footprint's short side are blended, and each is read at a few places
 * along its long side. Which levels those are depends on the frame alone. */
#pragma once

#include "raster/tiles/tap.lanes.h"
#include "raster/view/view.lanes.h"

#define TEXELS_PER_PIXEL 0.9f /* across the footprint, where one level is used alone. More is sharper, and dearer */
#define LEVEL_BLEND 0.3f      /* the share of the way between two levels over which both are read */
enum { MOST_TAPS = 4 };
static const int TAP_PLACES[MOST_TAPS] = {-3, 3, 1, -1}; /* along a footprint, in steps */

/* One thread's. Zero all but `tap_span` and what TilePages needs. */
typedef struct {
    TilePages pages;
    float tap_span; /* in texels: the length of footprint that one tap stands for */
} TileReader;

/* A pixel on the ground, seen from above. */
typedef struct {
    vfloat east, north;           /* its middle, from the eye */
    vfloat long_east, long_north; /* the unit vector along it */
    vfloat length;
} Footprint;

/* Places from the eye, in a level's TILE_PARTS. */
INLINE vint parts_along(const TileLevel *level, int axis, vfloat from_eye) {
    const float reach = (TILE_REACH - 1) * (float)TILE_PARTS;
    return vi_from_float(vf_clamp(from_eye * level->scale[axis] + level->offset[axis], -reach, reach));
}

/* How each lane reads one level: by one tap, two or four, or by none if the level has no weight. */
typedef struct {
    vint level, count;
    vint weight;         /* of each, in both halves */
    vint step_x, step_y; /* in TILE_PARTS; see TAP_PLACES */
} LevelTaps;

/* The second tap splits off from the first as the footprint grows, so the change does not show. */
INLINE LevelTaps level_taps(const TileLevels *levels, float tap_span, vint level, const Footprint *footprint,
                            vfloat share) {
    const float four_beyond = 0.75f; /* spans */
    const vfloat halvings = (vfloat)((127 - level) << 23);
    const vfloat spread = footprint->length * (levels->levels[0].per_texel / 2 * halvings) - tap_span / 2;
    const vint doublings =
        -vi_from_mask(vf_less(vf_splat(0), spread)) - vi_from_mask(vf_less(vf_splat(four_beyond * tap_span), spread));
    const vfloat step = vf_clamp(spread, 0, TILE_STEP) * ((float)TILE_PARTS / TILE_STEP / (float)TAP_PLACES[1]);
    const vint count = vi_from_float((vfloat)((127 + doublings) << 23));
    const vint weight = vi_from_float(share * (float)WHOLE_WEIGHT * (vfloat)((127 - doublings) << 23));
    return (LevelTaps){level, vi_select(vf_less(vf_splat(0), share), count, vi_splat(0)), (vint)vp_of(weight, weight),
                       vi_round(footprint->long_east * step), vi_round(footprint->long_north * -step)};
}

/* Lanes with no more taps read where another does, so that they call for no tile. */
OUT_OF_LINE void add_level(TileReader *reader, int number, const Footprint *footprint, vfloat share, TexelSum *sum) {
    const TileLevels *levels = reader->pages.levels;
    if (!level_opens(&reader->pages, number)) return;
    const LevelTaps taps = level_taps(levels, reader->tap_span, vi_splat(number), footprint, share);
    const vint x = parts_along(&levels->levels[number], 0, footprint->east),
               y = parts_along(&levels->levels[number], 1, footprint->north);
    vmask wanted;
    for (int i = 0; vm_any(wanted = vi_less(vi_splat(i), taps.count)); i++) {
        const vint lanes = vi_select(wanted, vi_lane_numbers(), vi_splat(__builtin_ctz(vm_bits(wanted))));
        Tap tap;
        tap_aim(&tap, vi_permute(x + taps.step_x * TAP_PLACES[i], lanes),
                vi_permute(y + taps.step_y * TAP_PLACES[i], lanes));
        tap_read(&reader->pages, number, &tap, (vupair)(taps.weight & vi_from_mask(wanted)), sum);
    }
}

#define NO_LEVEL (2.0f * TILE_LEVELS)

/* Where a footprint of this width lies among the levels. A level's weight falls from 1 to 0 as it moves a level away.
 * NO_LEVEL for the lanes that are not wanted. */
INLINE vfloat tiles_level_for(const TileLevels *levels, vfloat width, vmask wanted) {
    const float per_texel = levels->levels[0].per_texel;
    const vfloat lod = vf_clamp(vf_rough_log2(width * (per_texel / TEXELS_PER_PIXEL)), 0, TILE_LEVELS - 2);
    const vfloat finer = vf_from_int(vi_from_float(lod));
    const vfloat sharpened = finer + vf_saturate((lod - finer) * (1 / LEVEL_BLEND) + (0.5f - 0.5f / LEVEL_BLEND));
    return vf_select(wanted, sharpened, vf_splat(NO_LEVEL));
}

INLINE vfloat level_weight(vfloat beyond) {
    return vf_positive(1.0f - vf_abs(beyond));
}

INLINE TexelSum tiles_filter(TileReader *reader, const Footprint *footprint, vfloat level) {
    TexelSum sum = {0};
    const vmask wanted = vf_less(level, vf_splat(NO_LEVEL));
    if (!vm_any(wanted)) return sum;
    int number = (int)level[__builtin_ctz(vm_bits(wanted))];
    while (vm_any(vf_less(level, vf_splat((float)number))))
        number--;
    for (;; number++) {
        const vfloat beyond = level - (float)number, weight = level_weight(beyond);
        if (vm_any(vf_less(vf_splat(0), weight))) add_level(reader, number, footprint, weight, &sum);
        if (!vm_any(vm_and(wanted, vf_less(vf_splat(0), beyond)))) return sum;
    }
}

/* All the taps of a vector of footprints, from fine to coarse. They do not depend on where the footprints are. */
typedef struct {
    LevelTaps of_level[2];
} TapPlans;

INLINE TapPlans taps_plan(const TileLevels *levels, float tap_span, const Footprint *footprint, vfloat level) {
    TapPlans plans;
#pragma GCC unroll 2
    for (int i = 0; i < COUNT_OF(plans.of_level); i++) {
        const vint number = vi_from_float(vf_min(level, vf_splat(TILE_LEVELS))) + i;
        plans.of_level[i] = level_taps(levels, tap_span, number, footprint, level_weight(level - vf_from_int(number)));
    }
    return plans;
}

/* The taps of some blocks. All are aimed before any is read: taken one by one, each would be a long chain of steps. */
enum { QUEUED_BLOCKS = 16 / BLOCK_VECTORS };
typedef struct {
    TexelSum sums[QUEUED_BLOCKS][BLOCK_VECTORS];
    struct QueuedTap {
        Tap of[BLOCK_VECTORS];
        int32_t level, weight;
        TexelSum *sums;
    } taps[QUEUED_BLOCKS * 2 * MOST_TAPS], *end;
} TapQueue;

INLINE void tap_queue_clear(TapQueue *queue) {
    queue->end = queue->taps;
}

/* With tap_queue_read, this is tiles_filter for a block of pixels that all have the footprint of one lane of the plans.
 * The result will be in that `entry` of the sums. */
INLINE void tap_queue_add(TapQueue *queue, int entry, TilePages *pages, const TapPlans *plans, unsigned lane,
                          const vvec3 places[BLOCK_VECTORS]) {
    TexelSum *sums = queue->sums[entry];
#pragma GCC unroll 4
    for (int vector = 0; vector < BLOCK_VECTORS; vector++)
        sums[vector].tops = sums[vector].bottoms = (vupair){0};
    struct QueuedTap *tap = queue->end;
    for (const LevelTaps *taps = plans->of_level; taps < plans->of_level + 2 && taps->count[lane] > 0; taps++) {
        const int number = taps->level[lane];
        if (!level_opens(pages, number)) break;
        const TileLevel *level = &pages->levels->levels[number];
        vint x[BLOCK_VECTORS], y[BLOCK_VECTORS];
#pragma GCC unroll 4
        for (int vector = 0; vector < BLOCK_VECTORS; vector++) {
            x[vector] = parts_along(level, 0, places[vector].x);
            y[vector] = parts_along(level, 1, places[vector].z);
        }
        for (int i = 0; i < taps->count[lane]; i++, tap++) {
            const int step_x = taps->step_x[lane] * TAP_PLACES[i], step_y = taps->step_y[lane] * TAP_PLACES[i];
#pragma GCC unroll 4
            for (int vector = 0; vector < BLOCK_VECTORS; vector++)
                tap_aim(&tap->of[vector], x[vector] + step_x, y[vector] + step_y);
            tap->level = number;
            tap->weight = taps->weight[lane];
            tap->sums = sums;
        }
    }
    queue->end = tap;
}

OUT_OF_LINE void tap_queue_read(TapQueue *queue, TilePages *pages) {
    for (const struct QueuedTap *tap = queue->taps, *end = queue->end; tap < end; tap++)
#pragma GCC unroll 4
        for (int vector = 0; vector < BLOCK_VECTORS; vector++)
            tap_read(pages, tap->level, &tap->of[vector], (vupair)vi_splat(tap->weight), &tap->sums[vector]);
}
