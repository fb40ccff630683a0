/* All that the natural style works out once for a scene. Lengths are in the terrain's unit. */
#pragma once

#include "raster/shade/bake/daylight.h"
#include "raster/shade/bake/light_map.h"
#include "raster/shade/bake/palette.h"

/* A zeroed NaturalStyle holds nothing to free. */
typedef struct NaturalStyle {
    Pyramid normals, light;
    Palette palette;
    Daylight daylight;
    float exposure;
    float metre;

    /* The haze thins with height, by e for each 1 / haze_thinning above haze_floor. */
    float haze_density, haze_floor, haze_thinning;

    bool is_block;
    float block_base;    /* the height of its underside */
    float fade_cells[2]; /* the width of the rim over which the terrain fades, in columns and rows */

    bool has_water;
    float water_level, water_clarity; /* the depth at which the bed is mostly lost */
    Colour water;

    /* texel = column * scale + offset, and likewise for rows. Its texels are roots of colour times alpha, and
     * of alpha. */
    Pyramid texture;
    float texture_scale[2], texture_offset[2];

    float contour_interval, contour_width, contour_opacity; /* no contours if the interval is 0 */
    int contour_major;
    Colour contour;
} NaturalStyle;

/* Without `for_color`, only what the other passes need. Call natural_style_free afterwards, whatever the result. */
bool natural_style_bake(NaturalStyle *style, const Scene *scene, bool for_color, int threads, Error *error);
void natural_style_free(NaturalStyle *style);
