/* The sums of the octaves for a whole tile. Only the finest two need working out at every texel. The others are worked
 * out on coarser meshes, and blended between. */
#pragma once

#include "raster/shade/natural/detail.lanes.h"

enum {
    ROW_VECTORS = TILE_SIDE / LANES,
    TILE_VECTORS = TILE_SIDE * ROW_VECTORS,
    COARSEST_MESH = TILE_SIDE / 4, /* nodes along a side. Each mesh has twice as many as the last */
    FINEST_MESH = TILE_SIDE / 2
};

/* Texels are row by row. */
typedef struct {
    Survey surveys[TILE_VECTORS];
    Sums sums[TILE_VECTORS];
    LatticePlace origin[GROUND_OCTAVES];
    int count; /* of the octaves that show */
} TileDetail;

/* A mesh's outer nodes are on the tile's edges, so that neighbours agree there. */
INLINE vfloat node_place(vint node, int nodes, int among) {
    return vf_from_int(vi_min(node, vi_splat(nodes - 1)) * (among - 1)) / (float)(nodes - 1);
}

INLINE int vectors_for(int nodes) {
    return (nodes + LANES - 1) / LANES;
}

/* Each node takes the site of the nearest texel, but keeps its own place on the map. */
static void survey_nodes(const Survey *texels, int side, Survey *nodes) {
    const float east_step = texels[0].site.point.x[1], north_step = texels[ROW_VECTORS].site.point.z[0];
    for (int y = 0; y < side; y++) {
        const vfloat row = node_place(vi_splat(y), side, TILE_SIDE);
        const Site *first = &texels[vi_round(row)[0] * ROW_VECTORS].site;
        for (int x = 0; x < side; x += LANES) {
            const vfloat column = node_place(x + vi_lane_numbers(), side, TILE_SIDE);
            const vuint nearest = (vuint)vi_round(column);
            const vint at = (vint)(nearest / LANES * (uint32_t)(sizeof *texels / sizeof(float)) + nearest % LANES);
            Site *site = &nodes++->site;
            site->point = (vvec3){column * east_step, (vfloat)vi_gather(&first->point.y, at), row * north_step};
            site->normal = (vvec3){(vfloat)vi_gather(&first->normal.x, at), (vfloat)vi_gather(&first->normal.y, at),
                                   (vfloat)vi_gather(&first->normal.z, at)};
            site->blur = (vfloat)vi_gather(&first->blur, at);
        }
    }
}

/* Where each of a vector of the finer mesh's nodes lies among the `side` coarser ones. */
typedef struct {
    vint before;
    vfloat beyond; /* 0..1 */
} Between;

INLINE Between between_nodes(vint node, int side) {
    const vfloat place = node_place(node, 2 * side, side);
    const vint before = vi_min(vi_from_float(place), vi_splat(side - 2));
    return (Between){before, place - vf_from_int(before)};
}

INLINE void widen_row(const Sums *row, int side, Sums *wide) {
    float values[SUM_COUNT][FINEST_MESH + LANES];
    for (int i = 0; i < SUM_COUNT; i++) {
        for (int x = 0; x < vectors_for(side); x++)
            vf_store(values[i] + x * LANES, row[x].of[i]);
        vf_store(values[i] + side, vf_splat(0));
    }
    for (int x = 0; x < 2 * side; x += LANES, wide++) {
        const Between place = between_nodes(x + vi_lane_numbers(), side);
        const int first = place.before[0];
        const vint lanes = place.before - first;
#pragma GCC unroll 16
        for (int i = 0; i < SUM_COUNT; i++) {
            const vint near = (vint)vf_load(values[i] + first);
            wide->of[i] = vf_mix((vfloat)vi_permute(near, lanes), (vfloat)vi_permute(near, lanes + 1), place.beyond);
        }
    }
}

/* In place, from a mesh of `side` nodes to one of twice as many. */
OUT_OF_LINE void refine_mesh(Sums *sums, int side) {
    const int narrow = vectors_for(side), vectors = vectors_for(2 * side);
    Sums rows[FINEST_MESH][ROW_VECTORS];
    for (int y = 0; y < side; y++)
        widen_row(sums + y * narrow, side, rows[y]);
    for (int y = 0; y < 2 * side; y++) {
        const Between place = between_nodes(vi_splat(y), side);
        const Sums *above = rows[place.before[0]], *below = rows[place.before[0] + 1];
        for (int x = 0; x < vectors; x++, sums++)
#pragma GCC unroll 16
            for (int i = 0; i < SUM_COUNT; i++)
                sums->of[i] = vf_mix(above[x].of[i], below[x].of[i], place.beyond);
    }
}

/* Returns whether it shows anywhere. */
OUT_OF_LINE bool add_octave(TileDetail *tile, const GroundStyle *style, const Survey *surveys, int side) {
    const Term term = term_of(style, tile->count, tile->origin, true);
    bool shows = false;
    for (int i = 0; i < side * vectors_for(side); i++)
        shows |= add_term(&tile->sums[i], &term, &surveys[i].site);
    return shows;
}

INLINE bool suits_mesh(const GroundStyle *style, int octave, float texel, int side) {
    const float least_nodes = has_furrows(style, octave) ? 5 : 3.2f; /* to a wavelength */
    return style->octaves[octave].per_blur * texel * TILE_STEP * least_nodes <= (float)(side - 1);
}

/* From its surveys and its origin. */
static void tile_detail_sum(TileDetail *tile, const GroundStyle *style, float texel) {
    Survey nodes[FINEST_MESH * FINEST_MESH / LANES];
    memset(tile->sums, 0, (size_t)(COARSEST_MESH * vectors_for(COARSEST_MESH)) * sizeof(Sums));
    tile->count = 0;
    for (int side = COARSEST_MESH; side <= FINEST_MESH; side *= 2) {
        survey_nodes(tile->surveys, side, nodes);
        for (; tile->count < GROUND_OCTAVES && suits_mesh(style, tile->count, texel, side); tile->count++)
            add_octave(tile, style, nodes, side);
        refine_mesh(tile->sums, side);
    }
    while (tile->count < GROUND_OCTAVES && add_octave(tile, style, tile->surveys, TILE_SIDE))
        tile->count++;
}
