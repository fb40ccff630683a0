/* A tap reads one level of tiles at one place in each lane, and blends the four texels around it. */
#pragma once

#include "raster/tiles/texels.lanes.h"
#include "raster/tiles/tile_pages.h"

typedef struct {
    uint32_t places[LANES];  /* of their tiles; see LevelPages */
    uint32_t offsets[LANES]; /* of the first of the four, in its tile */
    vupair between;          /* how far from that one to the next, across and down */
} Tap;

/* x and y are in TILE_PARTS. */
INLINE void tap_aim(Tap *tap, vint x, vint y) {
    enum { TEXEL_BITS = 5, FRACTION_BITS = 16 - TEXEL_BITS };
    _Static_assert(TILE_SIDE == 1 << TEXEL_BITS && TILE_PARTS == 1 << 16, "");
    const vpair tile = vp_select_x((vpair)(x >> 16), (vpair)y);
    const vupair texel = vp_scale((vupair)vp_of(x, y), (vupair){0} + (TILE_STEP << FRACTION_BITS));
    store_indices(tap->places, (vint)vp_select_x((vpair)vp_dot(tile, vp_splat(1, PAGES_SIDE)), tile));
    store_indices(tap->offsets, vp_dot((vpair)(texel >> FRACTION_BITS), vp_splat(1, TILE_SIDE)));
    tap->between = texel << TEXEL_BITS;
}

INLINE TexelSum add_squares(TexelSum sum, const uint32_t *const north_wests[LANES], vupair between, vupair weight) {
    const Squares texels = load_scattered_squares(north_wests, TILE_SIDE);
    const vpair swapped = vp_swap((vpair)between);
    const vupair across = (vupair)vp_select_x((vpair)between, swapped),
                 down = (vupair)vp_select_x(swapped, (vpair)between);
    const vupair below = vp_scale(weight, down), above = weight - below;
    const vupair above_right = vp_scale(above, across), below_right = vp_scale(below, across);
    sum = texel_add(texel_add(sum, texels.north_west, above - above_right), texels.north_east, above_right);
    return texel_add(texel_add(sum, texels.south_west, below - below_right), texels.south_east, below_right);
}

/* For a tap that wants a tile which is not on its page. */
OUT_OF_LINE void read_after_turning(TilePages *pages, int level, const Tap *tap, vupair weight, TexelSum *sum) {
    _Static_assert(LANES <= LINGERING_TURNS, "the first lane's tile must outlast the last lane's turn");
    const LevelPages *opened = pages->of_level[level];
    const uint32_t *found[LANES];
    for (int lane = 0; lane < LANES; lane++) {
        const uint32_t place = tap->places[lane];
        if (opened->places[place % PAGE_COUNT] != place) tile_pages_turn(pages, level, place);
        found[lane] = opened->texels[place % PAGE_COUNT] + tap->offsets[lane];
    }
    *sum = add_squares(*sum, found, tap->between, weight);
}

/* Adds the four texels, blended. The level must be open, and `weight` the same in both halves. */
INLINE void tap_read(TilePages *pages, int level, const Tap *tap, vupair weight, TexelSum *sum) {
    const LevelPages *opened = pages->of_level[level];
    const uint32_t *found[LANES];
#pragma GCC unroll 16
    for (int lane = 0; lane < LANES; lane++) {
        const uint32_t place = tap->places[lane];
        if (__builtin_expect(opened->places[place % PAGE_COUNT] != place, false)) {
            read_after_turning(pages, level, tap, weight, sum);
            return;
        }
        found[lane] = opened->texels[place % PAGE_COUNT] + tap->offsets[lane];
    }
    *sum = add_squares(*sum, found, tap->between, weight);
}

INLINE bool level_opens(TilePages *pages, int level) {
    return pages->of_level[level] || tile_pages_open(pages, level);
}
