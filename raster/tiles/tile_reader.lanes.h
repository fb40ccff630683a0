/* Filtering a pyramid of colour tiles over each pixel's footprint.
 *
 * The two levels whose texels are nearest to the footprint's short side are blended, and each is read at a few places
 * along its long side. Which levels those are depends on the frame alone. */
#pragma once

#include "raster/tiles/tile_pages.h"
#include "raster/view/view.lanes.h"

#define TEXELS_PER_PIXEL 0.9f /* across the footprint, where one level is used alone. More is sharper, and dearer */
#define LEVEL_BLEND 0.3f      /* the share of the way between two levels over which both are read */
enum { MOST_TAPS = 4 };
static const float TAP_PLACES[MOST_TAPS] = {-1, 1, 1.0f / 3, -1.0f / 3}; /* along a footprint */

/* A texel is three channels from 0 to 1, of 11, 11 and 10 bits. */
INLINE vint texel_pack(vvec3 channels) {
    return vi_from_float(vf_saturate(channels.x) * 2047.0f + 0.5f) |
           vi_from_float(vf_saturate(channels.y) * 2047.0f + 0.5f) << 11 |
           (vi_from_float(vf_saturate(channels.z) * 1023.0f + 0.5f) - 512) << 22;
}

/* Each channel is left where it is, and scaled once they are added up. The last is signed, and has the others below
 * it, which are taken out then too. */
INLINE vvec3 texel_unpack(vint texel) {
    return (vvec3){vf_from_int(texel & 2047), vf_from_int(texel & 2047 << 11), vf_from_int(texel)};
}

/* For weights that add up to 1. */
INLINE vvec3 texel_sum_to_channels(vvec3 sum) {
    return (vvec3){sum.x * (1.0f / 2047), sum.y * (1.0f / (2047 << 11)),
                   (sum.z - sum.y) * (0x1p-22f / 1023) + 512.0f / 1023};
}

/* The tile that a level's last tap ended in. Most taps lie wholly within it. */
typedef struct {
    const uint32_t *texels; /* NULL if there is none */
    int32_t left, top;      /* its first texel */
} RecentTile;

/* One thread's. Zero all but `tap_span` and what TilePages needs. */
typedef struct {
    TilePages pages;
    float tap_span; /* in texels: the length of footprint that one tap stands for */
    RecentTile recent[TILE_LEVELS];
} TileReader;

INLINE vint tile_of(vfloat texel) {
    return vi_from_float(vf_floor((texel + 0.5f) * (1.0f / TILE_STEP)));
}

/* Each lane from its own tile. (column, row) are whole numbers. */
OUT_OF_LINE void find_across_tiles(TileReader *reader, int level, vfloat column, vfloat row,
                                   const uint32_t *found[LANES]) {
    const LevelPages *opened = reader->pages.of_level[level];
    if (!opened && !(opened = tile_pages_open(&reader->pages, level))) {
        for (int lane = 0; lane < LANES; lane++)
            found[lane] = BLACK_TILE;
        return;
    }
    const vint tile_x = tile_of(column), tile_y = tile_of(row);
    const vint left = tile_x * TILE_SIDE - tile_x, top = tile_y * TILE_SIDE - tile_y;
    _Static_assert(TILE_STEP == TILE_SIDE - 1, "that was a product by TILE_STEP, without a slow multiplication");
    _Static_assert(LANES <= LINGERING_TURNS, "the first lane's tile must outlast the last lane's turn");
    uint32_t places[LANES], numbers[LANES], offsets[LANES];
    store_indices(places, (tile_x & 0xffff) | tile_y << 16);
    store_indices(numbers, (tile_x & (PAGES_SIDE - 1)) + (tile_y & (PAGES_SIDE - 1)) * PAGES_SIDE);
    store_indices(offsets, (vi_from_float(row) - top) * TILE_SIDE + (vi_from_float(column) - left));
    const uint32_t *texels = NULL;
#pragma GCC unroll 16
    for (int lane = 0; lane < LANES; lane++) {
        if (__builtin_expect(opened->places[numbers[lane]] != places[lane], false))
            tile_pages_turn(&reader->pages, level, numbers[lane], places[lane]);
        texels = opened->texels[numbers[lane]];
        found[lane] = texels + offsets[lane];
    }
    reader->recent[level] = (RecentTile){texels, left[LANES - 1], top[LANES - 1]};
}

INLINE Squares squares_at(TileReader *reader, int level, vfloat column, vfloat row) {
    const RecentTile *recent = &reader->recent[level];
    const vint across = vi_from_float(column) - recent->left, down = vi_from_float(row) - recent->top;
    const vint outside = across | down | (TILE_STEP - 1 - vi_max(across, down)); /* if negative */
    if (recent->texels && !vi_sign_bits(outside)) {
        uint32_t offsets[LANES];
        store_indices(offsets, down * TILE_SIDE + across);
        return load_squares(recent->texels, recent->texels + TILE_SIDE, offsets);
    }
    const uint32_t *found[LANES];
    find_across_tiles(reader, level, column, row, found);
    return load_scattered_squares(found, TILE_SIDE);
}

/* The four texels around a place, blended, times `weight`. x and y are in texels, within TILE_REACH. */
INLINE vvec3 tap_at(TileReader *reader, int level, vfloat x, vfloat y, vfloat weight) {
    const vfloat column = vf_floor(x), row = vf_floor(y);
    const Squares texels = squares_at(reader, level, column, row);
    const vfloat below = weight * (y - row), above = weight - below;
    const vfloat above_right = above * (x - column), below_right = below * (x - column);
    return vvec3_add(vvec3_add(vvec3_scale(texel_unpack(texels.north_west), above - above_right),
                               vvec3_scale(texel_unpack(texels.north_east), above_right)),
                     vvec3_add(vvec3_scale(texel_unpack(texels.south_west), below - below_right),
                               vvec3_scale(texel_unpack(texels.south_east), below_right)));
}

/* Some lane must have weight. The others read where that one does, so that they call for no tile. */
OUT_OF_LINE void add_tap(TileReader *reader, int level, vfloat x, vfloat y, vfloat weight, vvec3 *sum) {
    const vmask wanted = vf_less(vf_splat(0), weight);
    const vint lanes = vi_select(wanted, vi_lane_numbers(), vi_splat(__builtin_ctz(vm_bits(wanted))));
    *sum = vvec3_add(
        *sum, tap_at(reader, level, (vfloat)vi_permute((vint)x, lanes), (vfloat)vi_permute((vint)y, lanes), weight));
}

/* A pixel on the ground, seen from above. */
typedef struct {
    vfloat east, north;           /* its middle, from the eye */
    vfloat long_east, long_north; /* the unit vector along it */
    vfloat length;
} Footprint;

/* Places from the eye, in a level's texels. */
INLINE vfloat texel_along(const TileLevel *level, int axis, vfloat from_eye) {
    const float reach = TILE_REACH - TILE_STEP;
    return vf_clamp(from_eye * level->scale[axis] + level->offset[axis], -reach, reach);
}

/* How each lane reads one level: by one tap, two or four, or by none if the level has no weight. */
typedef struct {
    vint level, count;
    vfloat share;          /* of each */
    vfloat step_x, step_y; /* in texels, from the middle to the outermost */
} LevelTaps;

/* The second tap splits off from the first as the footprint grows, so the change does not show. */
INLINE LevelTaps level_taps(const TileLevels *levels, float tap_span, vint level, const Footprint *footprint,
                            vfloat weight) {
    const float four_beyond = 0.75f; /* spans */
    const vfloat halvings = (vfloat)((127 - level) << 23);
    const vfloat spread = footprint->length * (levels->levels[0].per_texel / 2 * halvings) - tap_span / 2;
    const vint doublings =
        -vi_from_mask(vf_less(vf_splat(0), spread)) - vi_from_mask(vf_less(vf_splat(four_beyond * tap_span), spread));
    const vfloat length = vf_clamp(spread, 0, TILE_STEP);
    const vint count = vi_from_float((vfloat)((127 + doublings) << 23));
    return (LevelTaps){level, vi_select(vf_less(vf_splat(0), weight), count, vi_splat(0)),
                       weight * (vfloat)((127 - doublings) << 23), footprint->long_east * length,
                       footprint->long_north * -length};
}

INLINE void add_level(TileReader *reader, int number, const Footprint *footprint, vfloat weight, vvec3 *sum) {
    const TileLevels *levels = reader->pages.levels;
    const LevelTaps taps = level_taps(levels, reader->tap_span, vi_splat(number), footprint, weight);
    const vfloat x = texel_along(&levels->levels[number], 0, footprint->east),
                 y = texel_along(&levels->levels[number], 1, footprint->north);
    vmask wanted;
    for (int i = 0; vm_any(wanted = vi_less(vi_splat(i), taps.count)); i++)
        add_tap(reader, number, x + taps.step_x * TAP_PLACES[i], y + taps.step_y * TAP_PLACES[i],
                vf_select(wanted, taps.share, vf_splat(0)), sum);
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

/* See texel_sum_to_channels. */
INLINE vvec3 tiles_filter(TileReader *reader, const Footprint *footprint, vfloat level) {
    vvec3 sum = vvec3_of(0, 0, 0);
    const vmask wanted = vf_less(level, vf_splat(NO_LEVEL));
    if (!vm_any(wanted)) return sum;
    int number = (int)level[__builtin_ctz(vm_bits(wanted))];
    while (vm_any(vf_less(level, vf_splat((float)number))))
        number--;
    /* From fine to coarse, so that a lane's sum is in the same order whichever others share its vector. */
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

/* tiles_filter, with the same bits, for a block of pixels that all have the footprint of one lane of the plans. */
INLINE void tiles_filter_block(TileReader *reader, const TapPlans *plans, int lane, const vvec3 places[BLOCK_VECTORS],
                               vvec3 sums[BLOCK_VECTORS]) {
    for (int vector = 0; vector < BLOCK_VECTORS; vector++)
        sums[vector] = vvec3_of(0, 0, 0);
    for (const LevelTaps *taps = plans->of_level; taps < plans->of_level + 2 && taps->count[lane] > 0; taps++) {
        const int number = taps->level[lane];
        const TileLevel *level = &reader->pages.levels->levels[number];
        vfloat x[BLOCK_VECTORS], y[BLOCK_VECTORS];
#pragma GCC unroll 4
        for (int vector = 0; vector < BLOCK_VECTORS; vector++) {
            x[vector] = texel_along(level, 0, places[vector].x);
            y[vector] = texel_along(level, 1, places[vector].z);
        }
        for (int i = 0; i < taps->count[lane]; i++) {
            const float step_x = taps->step_x[lane] * TAP_PLACES[i], step_y = taps->step_y[lane] * TAP_PLACES[i];
#pragma GCC unroll 1
            for (int vector = 0; vector < BLOCK_VECTORS; vector++)
                sums[vector] = vvec3_add(sums[vector], tap_at(reader, number, x[vector] + step_x, y[vector] + step_y,
                                                              vf_splat(taps->share[lane])));
        }
    }
}
