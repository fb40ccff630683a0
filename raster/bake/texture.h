/* The world's imagery, ready to filter in linear light. */
#pragma once

#include "raster/bake/pyramid.h"
#include "raster/model/color.h"
#include "raster/model/world.h"

typedef struct {
    uint32_t *texels; /* roots of colour times alpha, and of alpha; NULL with no imagery; release it with free() */
    Pyramid shape;
    float scale[2], offset[2]; /* texel = column * scale + offset, and likewise for rows */
    Color mean;                /* of its opaque part */
    double coverage;           /* the share of the terrain that this part covers */
} Texture;

/* On failure, the texels may still need releasing. */
bool texture_bake(Texture *texture, const World *world, int threads, Error *error);
