/* The imagery's usual colour at each height, which made-up country takes. */
#pragma once

#include "raster/bake/texture.h"

enum { HUE_BANDS = 16 };

typedef struct {
    bool exist;                   /* only if the imagery covers most of the terrain */
    float lowest, per_height;     /* band = (height - lowest) * per_height */
    float channels[3][HUE_BANDS]; /* linear red, green and blue */
} Hues;

/* imagery_check_reads and terrain_check_reads report a failure. */
Hues hues_measure(const Texture *texture, const Terrain *terrain);
