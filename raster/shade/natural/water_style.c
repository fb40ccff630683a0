#include "raster/shade/natural/water_style.h"

#include "core/base/limits.h"

/* In metres. */
#define LONGEST_WAVES 110.0
#define LARGEST_GUSTS 1500.0
#define NEAREST_REFLECTED 3.0
#define FARTHEST_REFLECTED 40000.0

static Vec3 along_wind(Vec3 place) {
    return (Vec3){place.x * WIND_EAST + place.z * WIND_NORTH, 0,
                  (place.z * WIND_EAST - place.x * WIND_NORTH) * CREST_SHARE};
}

static void set_sea(WaterStyle *style, const Solids *solids, const Country *country) {
    const bool is_salt = solids->is_sea && !(solids->spares_terrain && solids->water_level != 0);
    style->sea_level = is_salt ? solids->water_level : NAN;
    if (!solids->has_seabed) return;
    style->has_level_coast = !country->is_sea_void && solids->water_level - country->floor < style->metre_up / 2;
    style->seabed_top = country->floor;
    style->seabed_gain =
        max_float(UNSEEN_DEPTH * style->clarity / max_float(country->sea_depth, (float)MIN_LENGTH) - 1, 0);
}

/* The first steps are mostly over water, and can grow faster than those that must not miss a far peak. */
static void plan_mirror_steps(WaterStyle *style, double way) {
    const double least_growth = 1.13, easing = 0.88;
    double more_growth = 0.5;
    while (style->mirror_step_count < MOST_MIRROR_STEPS && way < FARTHEST_REFLECTED * style->metre) {
        style->mirror_steps[style->mirror_step_count++] = (float)way;
        way *= least_growth + more_growth;
        more_growth *= easing;
    }
}

void water_style_set(WaterStyle *style, const Bakes *bakes, const Solids *solids, const Look *look, Vec3 eye) {
    const Terrain *terrain = bakes->world.terrain;
    const double metre = 1 / bakes->world.metres_per_unit;
    const Lakes *beds = look_has_water(look) && bakes->lakes.shore ? &bakes->lakes : NULL;
    *style = (WaterStyle){.level_beds = beds,
                          .deep = color_from_srgb(look->water.color),
                          .clarity = (float)max_double(look->water.clarity * terrain->exaggeration, MIN_LENGTH),
                          .metre = (float)metre,
                          .metre_up = (float)max_double(metre * terrain->exaggeration, MIN_LENGTH),
                          .waves = (float)look->ground.detail};
    set_sea(style, solids, &bakes->land.country);
    plan_mirror_steps(style, max_double(min_double(terrain->cell_x, terrain->cell_z) / 2, NEAREST_REFLECTED * metre));
    octaves_fill(style->wave_octaves, WAVE_OCTAVES, LONGEST_WAVES * metre, 2.9, metre);
    octaves_fill(style->gust_octaves, GUST_OCTAVES, LARGEST_GUSTS * metre, 4.3, metre);
    const double cell = beds ? beds->cell : sqrt(terrain->cell_x * terrain->cell_z);
    octaves_fill(style->cove_octaves, COVE_OCTAVES, max_double(8 * cell, 100 * metre), 3.6, metre);
    octaves_place(style->wave_octaves, WAVE_OCTAVES, along_wind(eye), style->eye_on_waves);
    octaves_place(style->gust_octaves, GUST_OCTAVES, along_wind(eye), style->eye_on_gusts);
    octaves_place(style->cove_octaves, COVE_OCTAVES, (Vec3){eye.x, 0, eye.z}, style->eye_on_coves);
}
