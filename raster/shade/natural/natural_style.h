/* One frame's look, as the natural style's kernels take it. Lengths are in the terrain's unit. */
#pragma once

#include "raster/bake/bakes.h"
#include "raster/shade/natural/daylight.h"
#include "raster/shade/natural/palette.h"

typedef struct NaturalStyle {
    const Bakes *bakes;
    const uint8_t *sun_margins; /* see SunMap; NULL if nothing casts a shadow */
    Palette palette;
    Daylight daylight;
    float exposure;
    float metre;

    /* The haze thins with height, by e for each 1 / haze_thinning above haze_floor. */
    float haze_density, haze_floor, haze_thinning;

    float fade_cells[2];  /* the width of the rim over which the terrain fades, in columns and rows */
    float outland_relief; /* of the country beyond it */

    float water_clarity; /* the depth at which the bed is mostly lost */
    Color water;

    float contour_interval, contour_width, contour_opacity; /* no contours if the interval is 0 */
    int contour_major;
    Color contour;
} NaturalStyle;

/* It points into `bakes` and `sun_map`, which may be NULL. */
void natural_style_set(NaturalStyle *style, const Bakes *bakes, const Look *look, const SunMap *sun_map);
