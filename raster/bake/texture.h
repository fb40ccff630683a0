/* The world's imagery, ready to filter in linear light. */
#pragma once

#include "core/paged/tile_cache.h"
#include "raster/bake/pyramid.h"
#include "raster/model/color.h"
#include "raster/model/world.h"

/* A texel holds the roots of colour times alpha, and of alpha. */
typedef struct {
    uint32_t *texels;     /* release it with free() */
    PagedGrid *pages;     /* in place of those; the shape then has no offsets */
    KeptFailure *failure; /* for reads of those */
    TileCache *cache;     /* for the tiles that are made from the pages */
    Pyramid shape;
    float scale[2], offset[2]; /* texel = column * scale + offset, and likewise for rows */
    float roots[256];          /* of the light that each byte of sRGB stands for */
} Texture;

/* For an ink, the light of a byte is taken to be its square. On failure, the texels may still need releasing. */
bool texture_bake(Texture *texture, const Imagery *imagery, bool is_ink, TileCache *cache, int threads, Error *error);

static inline bool texture_exists(const Texture *texture) {
    return texture->texels || texture->pages;
}

/* Neighbours share an edge, so that any four texels around a place are in one tile. */
enum { TEXTURE_TILE_STEP = 64, TEXTURE_TILE_SIDE = TEXTURE_TILE_STEP + 1 };

/* Of a texture that has pages. Release it with tile_release. NULL on failure, which imagery_check_reads reports. */
const uint32_t *texture_tile(const Texture *texture, int level, int x, int y);

/* The texel nearest to a place, on the level whose texels are about `size` of level 0's. 0 off the picture, or on
 * failure. */
uint32_t texture_probe(const Texture *texture, double x, double y, double size);

bool imagery_check_reads(const Imagery *imagery, Error *error);
