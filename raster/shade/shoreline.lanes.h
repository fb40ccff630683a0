/* The shoreline of lakes, and of a sea that is stored as level ground: a smooth curve, where the samples make stairs.
 */
#pragma once

#include "raster/bake/lakes.h"
#include "raster/lanes/lanes_math.h"
#include "raster/view/view.lanes.h"

/* A place among the lakes' samples. */
typedef struct {
    vint column, row;   /* of the one to its north-west */
    vfloat east, south; /* from there, 0..1 */
    vfloat outside;     /* how many cells the place itself is beyond the grid */
} LakePlace;

/* `cells` are the terrain's, from its sample `anchor`. It is kept where the spline has all its samples. */
INLINE vint lake_axis(const Lakes *lakes, int count, int anchor, vfloat cells, vfloat *within, vfloat *outside) {
    const int base = anchor >> lakes->level;
    const vfloat from_base = (cells + (float)(anchor - (base << lakes->level))) * (1 / (float)(1 << lakes->level));
    const vfloat kept = vf_clamp(from_base, (float)(1 - base), (float)(count - 2 - base));
    const vfloat whole = vf_min(vf_floor(kept), vf_splat((float)(count - 3 - base)));
    *within = kept - whole;
    *outside = vf_max(vf_abs(from_base - kept) - 1.0f, *outside);
    return vi_from_float(whole) + base;
}

/* `under` is from the terrain's sample (anchor_column, anchor_row). Off the terrain, it is the nearest place on it. */
INLINE LakePlace lake_place(const Lakes *lakes, int anchor_column, int anchor_row, GridPoint under) {
    LakePlace place = {0};
    place.column = lake_axis(lakes, lakes->columns, anchor_column, under.column, &place.east, &place.outside);
    place.row = lake_axis(lakes, lakes->rows, anchor_row, under.row, &place.south, &place.outside);
    return place;
}

/* The quick test. Where it fails, the place is several cells inland. */
INLINE vmask is_near_lake(const Lakes *lakes, const LakePlace *place) {
    const vint block = (place->row >> LAKE_BLOCK_BITS) * lakes->block_columns + (place->column >> LAKE_BLOCK_BITS);
    return vi_less(vi_splat(0), vi_gather_at_bytes(lakes->blocks, block) & 255);
}

/* A cubic B-spline's, for the two samples on each side of a place. */
INLINE void spline_weights(vfloat t, vfloat weights[4]) {
    const vfloat rest = 1.0f - t;
    weights[0] = rest * rest * rest * (1.0f / 6);
    weights[3] = t * t * t * (1.0f / 6);
    weights[1] = (2.0f / 3) - t * t + 3.0f * weights[3];
    weights[2] = (2.0f / 3) - rest * rest + 3.0f * weights[0];
}

#define FARTHEST_INLAND (-(float)SHORE_ZERO / SHORE_PER_CELL)
#define FARTHEST_OFFSHORE ((255.0f - SHORE_ZERO) / SHORE_PER_CELL)

typedef struct {
    vfloat offshore;    /* how far out on the water, in the lakes' cells; negative on land */
    vfloat east, north; /* roughly the way out, at any length */
} Shore;

INLINE Shore shore_at(const Lakes *lakes, const LakePlace *place) {
    vfloat across[4], down[4], rows[4], east = vf_splat(0);
    spline_weights(place->east, across);
    spline_weights(place->south, down);
    const vint first = (place->row - 1) * lakes->columns + (place->column - 1);
#pragma GCC unroll 4
    for (int j = 0; j < 4; j++) {
        const vuint word = (vuint)vi_gather_at_bytes(lakes->shore, first + j * lakes->columns);
        const vfloat a = vf_from_int((vint)(word & 255)), b = vf_from_int((vint)(word >> 8 & 255)),
                     c = vf_from_int((vint)(word >> 16 & 255)), d = vf_from_int((vint)(word >> 24));
        rows[j] = (a * across[0] + b * across[1]) + (c * across[2] + d * across[3]);
        east += vf_mix(c - a, d - b, place->east) * down[j];
    }
    const vfloat value = (rows[0] * down[0] + rows[1] * down[1]) + (rows[2] * down[2] + rows[3] * down[3]);
    return (Shore){(value - (float)SHORE_ZERO) * (1.0f / SHORE_PER_CELL), east,
                   vf_mix(rows[0] - rows[2], rows[1] - rows[3], place->south)};
}

/* Whether the ground at a point, given from the eye, is a lake. `lakes` may be NULL. */
INLINE vmask is_lake(const Lakes *lakes, const View *view, vvec3 point) {
    if (!lakes) return vm_first(0);
    const LakePlace place = lake_place(lakes, view->anchor_column, view->anchor_row, grid_point(view, point));
    const vmask is_near = vm_and(vf_at_most(place.outside, vf_splat(0)), is_near_lake(lakes, &place));
    return vm_any(is_near) ? vm_and(is_near, vf_less(vf_splat(0), shore_at(lakes, &place).offshore)) : is_near;
}
