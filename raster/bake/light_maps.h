/* What the natural style needs to know of each sample's surroundings, wherever the sun stands. */
#pragma once

#include "raster/bake/pyramid.h"
#include "raster/model/world.h"

/* Pyramids of bytes, of the terrain's shape. A zeroed LightMaps holds nothing to free. */
typedef struct {
    uint8_t *sky;       /* the share of the sky's light that arrives */
    uint8_t *convexity; /* from a hollow, through 128, to a crest */
    uint8_t *presence;  /* falls to 0 toward an open void; NULL if there is none */
} LightMaps;

/* Call light_maps_free afterwards, whatever the result. */
bool light_maps_bake(LightMaps *maps, const World *world, const Pyramid *shape, int threads, Error *error);
void light_maps_free(LightMaps *maps);
