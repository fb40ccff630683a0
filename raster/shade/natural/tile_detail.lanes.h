/* The sums of the octaves for a whole tile. Only the finest few need working out at each texel. The others are worked
 * out on a coarse mesh, and blended between its nodes. */
#pragma once

#include "raster/shade/natural/detail.lanes.h"
#include "raster/shade/natural/tile_ground.lanes.h"

enum {
    MESH_SIDE = 8, /* nodes. The outer ones are on the tile's edges, so that neighbours agree there */
    MESH_VECTORS = MESH_SIDE * MESH_SIDE / LANES,
    ROW_VECTORS = TILE_SIDE / LANES
};
#define NODES_PER_TEXEL ((MESH_SIDE - 1.0f) / TILE_STEP)

/* For the texels of one colour of the chequerboard. */
typedef struct {
    Survey surveys[CHECKER_VECTORS];
    Sums sums[CHECKER_VECTORS];
    LatticePlace origin[GROUND_OCTAVES];
    int count; /* of the octaves that show */
} TileDetail;

/* The texels that are nearest to a vector of the nodes, which are numbered row by row. */
INLINE Texels texels_of_nodes(const WindowShape *shape, int first) {
    const vint node = first + vi_lane_numbers();
    const vint x = vi_round(vf_from_int(node % MESH_SIDE) / NODES_PER_TEXEL),
               y = vi_round(vf_from_int(node / MESH_SIDE) / NODES_PER_TEXEL);
    return texels_at(shape, x, y);
}

INLINE vint node_before(vfloat place) {
    return vi_min(vi_from_float(place), vi_splat(MESH_SIDE - 2));
}

/* From the nodes, whose sums are at the start of `sums`, to the texels. */
OUT_OF_LINE void spread_mesh(Sums *sums, int color) {
    float nodes[SUM_COUNT][(MESH_VECTORS + 1) * LANES];
    for (int i = 0; i < SUM_COUNT; i++)
        for (int vector = 0; vector <= MESH_VECTORS; vector++)
            vf_store(nodes[i] + vector * LANES, vector < MESH_VECTORS ? sums[vector].of[i] : vf_splat(0));
    for (int x = 0; x < ROW_VECTORS; x++) {
        const vfloat column = vf_from_int(x * LANES + vi_lane_numbers()) * NODES_PER_TEXEL;
        const vint west = node_before(column);
        const vfloat east = column - vf_from_int(west);
        const vint lanes = west - west[0];
        Sums rows[MESH_SIDE];
        for (int y = 0; y < MESH_SIDE; y++)
#pragma GCC unroll 16
            for (int i = 0; i < SUM_COUNT; i++) {
                const vint near = (vint)vf_load(nodes[i] + y * MESH_SIDE + west[0]);
                rows[y].of[i] = vf_mix((vfloat)vi_permute(near, lanes), (vfloat)vi_permute(near, lanes + 1), east);
            }
        const vfloat zag = vf_select(is_zagging(color), vf_splat(1), vf_splat(0));
        for (int y = 0; y < TILE_SIDE; y += 2) {
            const int north = node_before(vf_splat(((float)y + 0.5f) * NODES_PER_TEXEL))[0];
            const vfloat south = ((float)y + zag) * NODES_PER_TEXEL - (float)north;
#pragma GCC unroll 16
            for (int i = 0; i < SUM_COUNT; i++)
                sums[y / 2 * ROW_VECTORS + x].of[i] = vf_mix(rows[north].of[i], rows[north + 1].of[i], south);
        }
    }
}

/* Adds the next to the first so many vectors, and returns whether it shows in any. */
OUT_OF_LINE bool add_octave(TileDetail *tile, const GroundStyle *style, int vectors) {
    const Term term = term_of(style, tile->count, tile->origin, true);
    bool shows = false;
    for (int i = 0; i < vectors; i++)
        shows |= add_term(&tile->sums[i], &term, &tile->surveys[i].site);
    return shows;
}

INLINE bool suits_mesh(const GroundStyle *style, int octave, float texel) {
    const float least_nodes = has_furrows(style, octave) ? 4.5f : 3; /* to a wavelength */
    return style->octaves[octave].per_blur * texel * least_nodes <= NODES_PER_TEXEL;
}

OUT_OF_LINE void tile_detail_make(TileDetail *tile, const GroundStyle *style, const TileGround *ground, int color) {
    const Terrain *terrain = style->bakes->world.terrain;
    tile_octaves_place(ground, style, tile->origin);
    for (int i = 0; i < MESH_VECTORS; i++) {
        const Texels texels = texels_of_nodes(&ground->shape, i * LANES);
        tile->surveys[i] = survey_of(ground, terrain, &texels);
    }
    memset(tile->sums, 0, MESH_VECTORS * sizeof(Sums));
    for (tile->count = 0; tile->count < GROUND_OCTAVES && suits_mesh(style, tile->count, ground->texel); tile->count++)
        add_octave(tile, style, MESH_VECTORS);
    spread_mesh(tile->sums, color);

    for (int i = 0; i < CHECKER_VECTORS; i++) {
        const Texels texels = texels_of_checkers(&ground->shape, color, i * LANES);
        tile->surveys[i] = survey_of(ground, terrain, &texels);
    }
    while (tile->count < GROUND_OCTAVES && add_octave(tile, style, CHECKER_VECTORS))
        tile->count++;
}
