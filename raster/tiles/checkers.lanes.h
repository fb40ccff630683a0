/* A tile as a chequerboard. The ground's detail fades out well above a texel's size, so the texels of one colour say
 * nearly all, and the others can be guessed from them for a fraction of the cost.
 *
 * The texels of one colour are held as zigzags: each runs across the tile, on two of its rows by turns. */
#pragma once

#include "core/paged/tile_cache.h"
#include "raster/tiles/texels.lanes.h"
#include "raster/tiles/tile_grid.h"

enum {
    CHECKER_COLORS = 2,
    CHECKER_TEXELS = TILE_TEXELS / CHECKER_COLORS, /* of one colour */
    CHECKER_VECTORS = CHECKER_TEXELS / LANES
};

/* The colour of the nth half of a tile to be worked out. Tiles start an odd number of texels apart, so this puts them
 * all on one board, and neighbours agree on the edge that they share. */
INLINE int checker_color(const TileKey *key, int nth) {
    _Static_assert(TILE_STEP % 2 == 1, "");
    return (int)((key->x + key->y + nth) & 1);
}

/* The lanes that are on the lower of their two rows. */
INLINE vmask is_zagging(int color) {
    return vi_equal((vi_lane_numbers() + color) & 1, vi_splat(1));
}

/* The place in the tile, row by row, of the upper row of the vector that starts at `first` of its colour's texels. */
INLINE int checker_start(int first) {
    return first + (first & -TILE_SIDE);
}

/* That vector, from a value for every texel. */
INLINE vfloat checker_load(const float *texels, int color, int first) {
    const float *upper = texels + checker_start(first);
    return vf_select(is_zagging(color), vf_load(upper + TILE_SIDE), vf_load(upper));
}

/* Along an edge, if there is one, so that it stays sharp. */
INLINE vint texel_among(vint west, vint east, vint north, vint south) {
    const vint across = texel_mean(west, east, false), down = texel_mean(north, south, false);
    const vint across_contrast = texel_contrast(west, east), down_contrast = texel_contrast(north, south);
    const vint guess = vi_select(vi_less(2 * across_contrast, down_contrast), across, texel_mean(across, down, true));
    return vi_select(vi_less(2 * down_contrast, across_contrast), down, guess);
}

/* Fills in the second colour, which follows the first. A texel on the tile's edge is guessed along that edge. */
OUT_OF_LINE void checkers_guess(int32_t colors[TILE_TEXELS], int first_color) {
    const vmask is_upper = is_zagging(first_color); /* of the texels that are guessed */
    for (int first = 0; first < CHECKER_TEXELS; first += LANES) {
        const int x = first % TILE_SIDE;
        const bool is_top = first < TILE_SIDE, is_bottom = first >= CHECKER_TEXELS - TILE_SIDE;
        const int32_t *known = colors + first;
        const vint column = x + vi_lane_numbers(), own = vi_load(known);
        const vint beyond = vi_select(is_upper, is_top ? own : vi_load(known - TILE_SIDE),
                                      is_bottom ? own : vi_load(known + TILE_SIDE));
        /* At the tile's sides these are from other zigzags, or are missing, and go unused. */
        const vint west = first > 0 ? vi_load(known - 1) : vi_permute(own, vi_max(vi_lane_numbers() - 1, vi_splat(0))),
                   east = vi_load(known + 1);
        vint guess = texel_among(west, east, own, beyond);
        if (is_top) guess = vi_select(is_upper, texel_mean(west, east, false), guess);
        if (is_bottom) guess = vi_select(is_upper, guess, texel_mean(west, east, false));
        if (x == 0 || x == TILE_SIDE - LANES)
            guess = vi_select(vm_or(vi_equal(column, vi_splat(0)), vi_equal(column, vi_splat(TILE_SIDE - 1))),
                              texel_mean(own, beyond, false), guess);
        vi_store(colors + CHECKER_TEXELS + first, guess);
    }
}

/* From the first `known` colours, one after the other, to the tile's texels, row by row. */
INLINE void checkers_weave(const TileKey *key, int32_t colors[TILE_TEXELS], int known, int32_t *texels) {
    const int first_color = checker_color(key, 0);
    if (known < CHECKER_COLORS) checkers_guess(colors, first_color);
    for (int first = 0; first < CHECKER_TEXELS; first += LANES) {
        const vint one = vi_load(colors + first), other = vi_load(colors + CHECKER_TEXELS + first);
        vi_store(texels + checker_start(first), vi_select(is_zagging(first_color), other, one));
        vi_store(texels + checker_start(first) + TILE_SIDE, vi_select(is_zagging(first_color), one, other));
    }
}
