#include "raster/shade/natural/natural_style.h"

#include "core/base/limits.h"

/* In metres. */
#define HAZE_DISTANCE 70000.0 /* over which green light falls to 1 / e, in the lowest air */
#define HAZE_HEIGHT 3000.0

#define FADE_SHARE 0.07 /* of the terrain's shorter side */

static void set_air(NaturalStyle *style, const Terrain *terrain, const Look *look, double metre) {
    style->daylight = daylight_at(look->sun.elevation);
    style->exposure = (float)portable_pow(2, look->exposure);
    style->haze_density = (float)(look->haze / (HAZE_DISTANCE * metre));
    style->haze_floor = terrain->min_height;
    style->haze_thinning =
        (float)(1 / max_double(HAZE_HEIGHT * metre, 0.5 * (terrain->max_height - terrain->min_height)));
}

static void set_edge(NaturalStyle *style, const Terrain *terrain, const Census *census) {
    const double shorter = min_double(terrain_width(terrain), terrain_length(terrain));
    style->fade_cells[0] = (float)(FADE_SHARE * shorter / terrain->cell_x);
    style->fade_cells[1] = (float)(FADE_SHARE * shorter / terrain->cell_z);
    /* Much gentler than the terrain, so that nobody takes it for data, and never quite flat. */
    style->outland_relief = (float)clamp_double(0.16 * census_slope(census, 0.5), 0.02, 0.085);
}

void natural_style_set(NaturalStyle *style, const Bakes *bakes, const Look *look, const SunMap *sun_map) {
    const Terrain *terrain = bakes->world.terrain;
    const double metre = 1 / bakes->world.metres_per_unit;
    const double clarity = look->water.clarity * terrain->exaggeration;
    *style = (NaturalStyle){
        .bakes = bakes,
        .sun_margins = sun_map ? sun_map->margins : NULL,
        .metre = (float)metre,
        .water_clarity = (float)max_double(clarity, MIN_LENGTH),
        .water = color_from_srgb(look->water.color),
        .contour_interval = (float)(look->contours.interval * terrain->exaggeration),
        .contour_width = (float)look->contours.width,
        .contour_opacity = (float)look->contours.opacity,
        .contour_major = look->contours.major,
        .contour = color_from_srgb(look->contours.color),
    };
    set_air(style, terrain, look, metre);
    set_edge(style, terrain, &bakes->census);
    palette_fit(&style->palette, bakes, &look->ground);
}
