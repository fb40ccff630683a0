/* A palette fitted to a terrain: what grows and lies at each height. */
#pragma once

#include "raster/bake/bakes.h"
#include "raster/model/color.h"
#include "raster/shade/natural/climates.h"

enum { RAMP_SIZE = 1024 };

/* It is hashed as bytes, so it has no padding. */
typedef struct {
    /* Over the heights from `low`: square roots of linear colours, 10 bits each, red lowest. */
    uint32_t soil[RAMP_SIZE], rock[RAMP_SIZE];
    float low, ramp_per_height;

    float tree_line, snow_line; /* heights in the world */
    float per_belt;             /* 1 / the height over which one kind of cover gives way to the next */
    float rock_slope;           /* steeper ground is bare */
    float snow_slope;           /* snow slides off steeper ground */
    float slope_scale;          /* undoes the exaggeration */
    int has_cover;              /* false if there is only soil */
    float woodland;             /* 0..1: how much of the land below the tree line has trees */
    int trees_on_top;           /* in dry country they grow above the line instead */
    float roughness;            /* of the detail finer than a cell */
    Traits traits;
    Color straw, earth, stain, lichen, bush; /* see Climate */
} Palette;

void palette_fit(Palette *palette, const Bakes *bakes, const GroundLook *look);
