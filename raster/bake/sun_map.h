/* The shadows of one sun: the only bake that depends on the look. It costs one sweep. */
#pragma once

#include "core/terrain/terrain.h"
#include "raster/bake/pyramid.h"
#include "raster/model/look.h"

#include <stdatomic.h>

/* An angle, not a shadow, is stored, so that a shadow's edge can fall anywhere within a cell. */
#define SUN_MARGIN 12.0

/* Frames with the same sun share one. */
typedef struct {
    Sun sun;
    uint8_t *margins; /* a pyramid: how far the sun is above the horizon, from -SUN_MARGIN to SUN_MARGIN degrees */
    atomic_int users;
} SunMap;

/* It has one user. NULL on failure. */
SunMap *sun_map_new(const Terrain *terrain, const Pyramid *shape, Sun sun, int threads, Error *error);

SunMap *sun_map_share(SunMap *map);

/* The last user frees it. `map` may be NULL. */
void sun_map_release(SunMap *map);
