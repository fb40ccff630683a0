/* What a terrain is like, from a few thousand probes: as quick for a continent as for a field. */
#pragma once

#include "core/terrain/terrain.h"

enum { OVERVIEW_SIDE = 65 };

typedef struct {
    const Terrain *terrain;
    double metre;                                /* its length in the terrain's unit */
    float heights[OVERVIEW_SIDE][OVERVIEW_SIDE]; /* in the world, from the south-west; NaN is a void */
    double void_share, rim_void_share;

    bool is_on_earth, is_off_earth; /* neither, if nothing says where it is */
    Pair lon_lat;                   /* of its middle, if it is on the Earth */
} Overview;

void overview_take(Overview *overview, const Terrain *terrain, double metres_per_unit);

/* Where a probe is in the world, as x and z. */
Pair overview_place(const Overview *overview, int east, int north);

static inline bool overview_is_rim(int east, int north) {
    return east % (OVERVIEW_SIDE - 1) == 0 || north % (OVERVIEW_SIDE - 1) == 0;
}

/* Of the ground at a place, or at the nearest that is on the grid. It reads no file, so on paged terrain it is only of
 * ground near by. NaN over a void. */
double overview_ground(const Overview *overview, Pair place);

/* From a height in the world to an altitude: in the terrain's unit, and in metres. */
double overview_unexaggerated(const Overview *overview, double height);
double overview_altitude(const Overview *overview, double height);

/* In metres: the altitude that this share of the ground lies below. */
double overview_altitude_over(const Overview *overview, double share);
