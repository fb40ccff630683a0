/* What the terrain is like on the whole, from a lattice of probes. */
#pragma once

#include "core/terrain/terrain.h"

enum { CENSUS_SIDE = 64, CENSUS_PROBES = CENSUS_SIDE * CENSUS_SIDE };

typedef struct {
    float heights[CENSUS_PROBES], slopes[CENSUS_PROBES]; /* each sorted by itself; voids are left out */
    int count;
    float rim_height; /* a quarter of the terrain's rim is lower. The country beyond lies here; higher water is a sea */
} Census;

void census_take(Census *census, const Terrain *terrain);

/* The height or slope that `share` of the ground, 0..1, is below. With no ground, `otherwise`, or level. */
double census_height(const Census *census, double share, double otherwise);
double census_slope(const Census *census, double share);
