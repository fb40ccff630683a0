/* What the air looks like in every direction from one frame's eye, and the light that it lets onto the ground. */
#pragma once

#include "raster/shade/air/atmosphere.h"
#include "raster/shade/air/daylight.h"

/* Rows crowd toward the horizon. Columns are even in the sine of half the bearing from the sun. */
enum { SKY_ROWS = 96, SKY_HORIZON_ROW = 32, SKY_COLUMNS = 48 };

/* An elevation is kept as a slant, up / (|up| + level): it runs from -1 to 1 nearly as the angle does. */
typedef struct {
    float sun[3];         /* the unit vector toward it */
    float sun_bearing[2]; /* that on the level: east and north */
    float horizon;        /* its slant, which is negative on a curved world */
    float per_slant_above, per_slant_below;
    Color disc;      /* the sun's light at the eye */
    Color sun_aloft; /* and among the clouds */
    float glow[3][SKY_COLUMNS][SKY_ROWS];
    float whole[3][SKY_COLUMNS][SKY_ROWS]; /* see Air */
} Sky;

typedef struct {
    Atmosphere atmosphere;
    float sun[3];
    double ground_height; /* in the world: where the daylight is measured */
    double top_height, cloud_height, eye_height;
    double bend;
    float gloom; /* how far clouds keep the sun from the air around the eye, 0..1 */
} SkyInputs;

/* The daylight does not depend on the eye. */
typedef void FillSky(Sky *sky, Daylight *daylight, const SkyInputs *inputs);
FillSky fill_sky_baseline, fill_sky_avx2, fill_sky_avx512;
