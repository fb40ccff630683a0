/* Drawing a quarter of a tile out over a whole tile of the level below. */
#pragma once

#include "raster/land/land.h"
#include "raster/lanes/lanes_math.h"

/* Whole vectors cover a row of a tile and run on into the next, which is written after it. */
enum { ROW_ROOM = (LAND_SIDE + 15) / 16 * 16 };

/* The four words of the tile above that lie around each of a vector of vertices. Where a vertex is on one of that
 * tile's columns or rows, two of them are the same. */
typedef struct {
    vint north_west, north_east, south_west, south_east;
} Around;

/* `quarter` is at land_quarter_start, and (x, y) is the vector's first vertex. */
INLINE Around words_around(const void *quarter, int x, int y) {
    const int32_t *north = (const int32_t *)quarter + y / 2 * LAND_SIDE + x / 2, *south = north + y % 2 * LAND_SIDE;
    const vint west = vi_lane_numbers() >> 1, east = (vi_lane_numbers() + 1) >> 1;
    return (Around){vi_permute(vi_load(north), west), vi_permute(vi_load(north), east),
                    vi_permute(vi_load(south), west), vi_permute(vi_load(south), east)};
}

INLINE vfloat mean_float(Around words) {
    return (((vfloat)words.north_west + (vfloat)words.north_east) +
            ((vfloat)words.south_west + (vfloat)words.south_east)) *
           0.25f;
}

/* Of the unsigned numbers of so many bits that start at bit `shift`. */
INLINE vfloat mean_field(Around words, int shift, int bits) {
    const int mask = (1 << bits) - 1;
    return vf_from_int((words.north_west >> shift & mask) + (words.north_east >> shift & mask) +
                       (words.south_west >> shift & mask) + (words.south_east >> shift & mask)) *
           0.25f;
}

/* HeightTile's `fresh`, as 0..1. */
INLINE vfloat fresh_share(const HeightTile *tile, int at) {
    return vf_from_int(vi_gather_at_bytes(tile->fresh + at, vi_lane_numbers()) & 255) * (1.0f / WHOLE);
}
