/* What the natural style needs to know of each sample's surroundings, worked out once. */
#pragma once

#include "core/scene.h"
#include "raster/shade/bake/pyramid.h"

/* The bytes of a texel, from the lowest. Each runs from 0 to 255. */
typedef enum {
    LIGHT_SUN,       /* how far the sun is above the horizon there: -SUN_MARGIN to SUN_MARGIN degrees */
    LIGHT_CONVEXITY, /* from a hollow, through 128, to a crest */
    LIGHT_SKY,       /* the share of the sky's light that arrives */
    LIGHT_PRESENCE   /* falls to 0 toward an open void */
} LightChannel;

/* An angle, not a shadow, is stored, so that a shadow's edge can fall anywhere within a cell. */
#define SUN_MARGIN 12.0

bool light_map_bake(Pyramid *light, const Scene *scene, int threads, Error *error);
