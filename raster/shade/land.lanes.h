/* Reading the land under each lane's own point. */
#pragma once

#include "raster/lanes/lanes_math.h"
#include "raster/shade/shade_job.h"
#include "raster/view/view.lanes.h"

/* A place in a cell of some level. */
typedef struct {
    vint level, column, row; /* of the cell's north-west vertex */
    vfloat east, south;      /* within the cell, 0..1 */
    vmask wanted, over_inset;
} LandPlace;

INLINE vint cell_along(vfloat cells, int anchor, vint level, vfloat *within) {
    const float farthest = 0x1p29f;
    const vint up = vi_max(level, vi_splat(0)), down = vi_max(-level, vi_splat(0));
    const vint base = vi_splat(anchor) >> up;
    const vfloat shrink = (vfloat)((127 - level) << 23); /* 2^-level */
    const vfloat from_base = vf_clamp((cells + vf_from_int(anchor - (base << up))) * shrink, -farthest, farthest);
    *within = from_base - vf_floor(from_base);
    return (base << down) + vi_from_float(vf_floor(from_base));
}

static vint finest_levels(const Land *land, const View *view, GridPoint under, vmask wanted) {
    vint finest = vi_splat(0);
    for (unsigned lanes = vm_bits(wanted); lanes;) {
        const int lane = take_lane(&lanes);
        const double column = view->anchor_column + (double)under.column[lane],
                     row = view->anchor_row + (double)under.row[lane];
        finest[lane] = land_finest_level(land, (LandArea){column, row, column, row});
    }
    return finest;
}

/* Under points that are given from the eye, at the level whose cells are about `size` wide, or the finest there is. */
INLINE LandPlace land_place(const Land *land, const View *view, vvec3 point, vfloat size, vmask wanted) {
    enum { LEVELS_EACH_WAY = 24 };
    const GridPoint under = grid_point(view, point);
    const vfloat cells = size * (1 / sqrtf(view->cell_x * view->cell_z));
    const vint level = vi_round(vf_clamp(vf_rough_log2(cells), -LEVELS_EACH_WAY, LEVELS_EACH_WAY));
    const vint finest = land->terrain->inset_count ? finest_levels(land, view, under, wanted) : vi_splat(0);
    LandPlace place = {.level = vi_max(level, finest), .wanted = wanted, .over_inset = vi_less(finest, vi_splat(0))};
    place.column = cell_along(under.column, view->anchor_column, place.level, &place.east);
    place.row = cell_along(under.row, view->anchor_row, place.level, &place.south);
    return place;
}

enum { WORD_NORTH_WEST, WORD_NORTH_EAST, WORD_SOUTH_WEST, WORD_SOUTH_EAST };

INLINE void words_of_squares(Squares squares, vint words[4]) {
    words[WORD_NORTH_WEST] = squares.north_west;
    words[WORD_NORTH_EAST] = squares.north_east;
    words[WORD_SOUTH_WEST] = squares.south_west;
    words[WORD_SOUTH_EAST] = squares.south_east;
}

/* The corners of each lane's cell, in that order. They are 0 in the lanes that are not wanted. */
__attribute__((noinline, unused)) static void land_words(LandCursor *cursor, LandPlane plane, const LandPlace *place,
                                                         vint words[4]) {
    enum { TILE_BITS = 6 };
    _Static_assert(LAND_CELLS == 1 << TILE_BITS, "a shift finds the tile");
    int32_t levels[LANES], xs[LANES], ys[LANES], vertices[LANES];
    uint32_t north[LANES][2] = {0}, south[LANES][2] = {0}, pairs[LANES]; /* copies: the next tile may replace this */
    store_indices(pairs, 2 * vi_lane_numbers());
    vi_store(levels, place->level);
    vi_store(xs, place->column >> TILE_BITS);
    vi_store(ys, place->row >> TILE_BITS);
    vi_store(vertices, (place->row & (LAND_CELLS - 1)) * LAND_SIDE + (place->column & (LAND_CELLS - 1)));
    for (unsigned lanes = vm_bits(place->wanted); lanes;) {
        const int lane = take_lane(&lanes);
        const char *tile = land_cursor_tile(cursor, plane.kind, levels[lane], xs[lane], ys[lane]);
        if (!tile) break;
        const char *first = tile + plane.offset + (size_t)vertices[lane] * sizeof(int32_t);
        memcpy(north[lane], first, 2 * sizeof(int32_t));
        memcpy(south[lane], first + LAND_SIDE * sizeof(int32_t), 2 * sizeof(int32_t));
    }
    words_of_squares(load_squares((const uint32_t *)north, (const uint32_t *)south, pairs), words);
}

/* The corners of the triangle that a place is in, and their weights. */
typedef struct {
    vint words[3];
    vfloat weights[3];
} LandTriangle;

INLINE LandTriangle triangle_among(const vint words[4], vfloat east, vfloat south) {
    const vfloat most = vf_max(east, south), least = vf_min(east, south);
    const vint middle = vi_select(vf_less(south, east), words[WORD_NORTH_EAST], words[WORD_SOUTH_WEST]);
    return (LandTriangle){{words[WORD_NORTH_WEST], middle, words[WORD_SOUTH_EAST]}, {1.0f - most, most - least, least}};
}

INLINE LandTriangle land_triangle(LandCursor *cursor, LandPlane plane, const LandPlace *place) {
    vint words[4];
    land_words(cursor, plane, place, words);
    return triangle_among(words, place->east, place->south);
}

INLINE vfloat triangle_height(const LandTriangle *triangle) {
    const vfloat first = (vfloat)triangle->words[0];
    return first + ((vfloat)triangle->words[1] - first) * triangle->weights[1] +
           ((vfloat)triangle->words[2] - first) * triangle->weights[2];
}

INLINE vfloat land_height(LandCursor *cursor, const LandPlace *place) {
    const LandTriangle triangle = land_triangle(cursor, LAND_HEIGHTS, place);
    return triangle_height(&triangle);
}

/* Whether a place is on a triangle of real data. */
__attribute__((unused)) static vmask land_is_real(LandCursor *cursor, const LandPlace *place) {
    vint is_real = vi_splat(0);
    for (unsigned lanes = vm_bits(place->wanted); lanes;) {
        const int lane = take_lane(&lanes), x = place->column[lane] & (LAND_CELLS - 1),
                  y = place->row[lane] & (LAND_CELLS - 1);
        const HeightTile *tile =
            land_cursor_tile(cursor, TILE_OF_HEIGHTS, place->level[lane], (place->column[lane] - x) / LAND_CELLS,
                             (place->row[lane] - y) / LAND_CELLS);
        if (!tile) break;
        const uint8_t *coverage = tile->coverage + y * LAND_SIDE + x;
        is_real[lane] =
            coverage[0] && coverage[place->south[lane] < place->east[lane] ? 1 : LAND_SIDE] && coverage[LAND_SIDE + 1];
    }
    return vi_less(vi_splat(0), is_real);
}

/* Whether places, in cells from an anchor, are within a cell of a side that has `count` samples. */
INLINE vmask is_near_range(vfloat place, int anchor, int count) {
    return vm_and(vf_less(vf_splat((float)(-1 - anchor)), place), vf_less(place, vf_splat((float)(count - anchor))));
}

/* Those of the `wanted` points of the ground that are made-up country. The terrain's own cells tell, where they are at
 * hand, so that this agrees with the depth of the bare terrain. */
INLINE vmask is_made_up(const ShadeJob *job, vvec3 point, vfloat w, vmask wanted) {
    if (!job->solids.has_country) return vm_first(0);
    const vfloat size = job->terrain->heights ? vf_splat(0) : footprint(job->view, w, 1);
    const GridPoint at = grid_point(job->view, point);
    const vmask is_near = vm_and(is_near_range(at.column, job->view->anchor_column, job->terrain->columns),
                                 is_near_range(at.row, job->view->anchor_row, job->terrain->rows));
    const LandPlace place = land_place(job->land->source->land, job->view, point, size, vm_and(wanted, is_near));
    return vm_and_not(wanted, vm_and(is_near, land_is_real(job->land, &place)));
}

/* Whether the job's `normals` may not be all that there are. */
INLINE bool has_land_normals(const ShadeJob *job) {
    return !job->normals || job->terrain->inset_count > 0 || job->solids.has_country;
}

/* Where the ground at depth w takes its normals from the land: `wanted` has those lanes. */
INLINE LandPlace place_of_land_normals(const ShadeJob *job, vvec3 ray, vfloat w, vmask is_ground) {
    LandPlace place = land_place(job->land->source->land, job->view, point_at(job->view, ray, w),
                                 footprint(job->view, w, 1), is_ground);
    if (job->normals)
        place.wanted = vm_or(place.over_inset, is_made_up(job, point_at(job->view, ray, w), w, is_ground));
    return place;
}
