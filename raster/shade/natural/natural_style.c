#include "raster/shade/natural/natural_style.h"

#include "core/base/hash.h"
#include "core/base/limits.h"

/* In metres. */
#define LARGEST_DETAIL 1100.0
#define FINEST_TEXEL 0.002
#define LONGEST_WAVES 260.0

#define FADE_SHARE 0.07 /* of the terrain's shorter side */

/* Past this, magnifying a tile loses nothing. */
static double finest_feature(const Bakes *bakes, double metre) {
    enum { TEXELS_PER_CELL = 32, TEXELS_PER_PIXEL_OF_IMAGERY = 4 };
    const Terrain *terrain = bakes->world.terrain;
    const Texture *texture = &bakes->texture;
    const double finest =
        min_double(FINEST_TEXEL * metre, min_double(terrain->cell_x, terrain->cell_z) / TEXELS_PER_CELL);
    if (!texture->texels) return finest;
    const double pixel = min_double(terrain->cell_x / texture->scale[0], terrain->cell_z / texture->scale[1]);
    return min_double(pixel / TEXELS_PER_PIXEL_OF_IMAGERY, finest);
}

static void set_ground(GroundStyle *ground, const Bakes *bakes, const GroundLook *look, double metre) {
    const Terrain *terrain = bakes->world.terrain;
    ground->bakes = bakes;
    ground->metre = (float)metre;
    ground->grid = tile_grid_of(terrain, finest_feature(bakes, metre));
    octaves_fill(ground->octaves, GROUND_OCTAVES, LARGEST_DETAIL * metre, 2.2,
                 max_double(terrain->cell_x, terrain->cell_z));
    palette_fit(&ground->palette, bakes, look);
    ground->hash = hash_add_bytes(0, &ground->palette, sizeof ground->palette);
}

static float brightest_channel(Color color) {
    return max_float(max_float(color.r, color.g), color.b);
}

static void set_lighting(Lighting *lighting, const NaturalInputs *inputs, uint64_t ground_hash) {
    const Sun sun = inputs->look->sun;
    const Daylight day = inputs->weather->daylight;
    const double facts[] = {sun.azimuth, sun.elevation, inputs->look->haze, inputs->sun_map != NULL};
    *lighting = (Lighting){.sun = {inputs->sun[0], inputs->sun[1], inputs->sun[2]},
                           .sun_margins = inputs->sun_map ? inputs->sun_map->margins : NULL,
                           .daylight = day,
                           .sky = &inputs->weather->sky,
                           .brightest = 1.2f * brightest_channel(day.sun) + 1.5f * brightest_channel(day.ambient),
                           .hash = hash_add_bytes(ground_hash, facts, sizeof facts)};
}

static void set_edge(NaturalStyle *style, const Terrain *terrain, const Census *census, Vec3 eye) {
    const double shorter = min_double(terrain_width(terrain), terrain_length(terrain));
    style->rim = (Rim){(float)-eye.x, (float)(terrain_width(terrain) - eye.x), (float)-eye.z,
                       (float)(terrain_length(terrain) - eye.z), (float)(FADE_SHARE * shorter)};
    /* Much gentler than the terrain, so that nobody takes it for data, and never quite flat. */
    style->outland_relief = (float)clamp_double(0.16 * census_slope(census, 0.5), 0.02, 0.085);
    octaves_fill(style->outland_octaves, OUTLAND_OCTAVES, shorter / 3.5, 2.1, shorter);
}

void natural_style_set(NaturalStyle *style, const NaturalInputs *inputs) {
    const Look *look = inputs->look;
    const Terrain *terrain = inputs->bakes->world.terrain;
    const double metre = 1 / inputs->bakes->world.metres_per_unit;
    const double clarity = look->water.clarity * terrain->exaggeration;
    *style = (NaturalStyle){
        .tiles = inputs->tiles,
        .keeps_materials = inputs->sun_has_moved,
        .weather = inputs->weather,
        .haze = inputs->weather->haze,
        .exposure = (float)portable_pow(2, look->exposure),
        .water_clarity = (float)max_double(clarity, MIN_LENGTH),
        .waves = (float)look->ground.detail,
        .water = color_from_srgb(look->water.color),
        .contour_interval = (float)(look->contours.interval * terrain->exaggeration),
        .contour_width = (float)look->contours.width,
        .contour_opacity = (float)look->contours.opacity,
        .contour_major = look->contours.major,
        .contour = color_from_srgb(look->contours.color),
    };
    set_ground(&style->ground, inputs->bakes, &look->ground, metre);
    set_lighting(&style->lighting, inputs, style->ground.hash);
    set_edge(style, terrain, &inputs->bakes->census, inputs->view->eye);
    octaves_fill(style->wave_octaves, WAVE_OCTAVES, LONGEST_WAVES * metre, 3.4, metre);

    const Vec3 eye = inputs->view->eye;
    tile_levels_for_view(&style->levels, &style->ground.grid, terrain, inputs->view);
    octaves_place(style->ground.octaves, GROUND_OCTAVES, eye, style->eye_on_ground);
    octaves_place(style->outland_octaves, OUTLAND_OCTAVES, eye, style->eye_on_outland);
    octaves_place(style->wave_octaves, WAVE_OCTAVES, eye, style->eye_on_waves);
}
