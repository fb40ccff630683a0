#include "raster/shade/natural/natural_style.h"

#include "core/base/hash.h"
#include "core/base/limits.h"
#include "raster/depth/quilt.h"

/* In metres. */
#define LARGEST_DETAIL 1100.0
#define FINEST_TEXEL 0.002
#define TREES_OVER_WATER 1.0

/* Past this, magnifying a tile loses nothing. */
static double finest_feature(const Bakes *bakes, double metre) {
    enum { TEXELS_PER_CELL = 32, TEXELS_PER_PIXEL_OF_IMAGERY = 4 };
    const Terrain *terrain = bakes->world.terrain;
    const Texture *texture = &bakes->texture;
    const double finest =
        min_double(FINEST_TEXEL * metre, min_double(terrain->cell_x, terrain->cell_z) / TEXELS_PER_CELL);
    if (!texture_exists(texture)) return finest;
    const double pixel = min_double(terrain->cell_x / texture->scale[0], terrain->cell_z / texture->scale[1]);
    return min_double(pixel / TEXELS_PER_PIXEL_OF_IMAGERY, finest);
}

static void set_ground(GroundStyle *ground, const NaturalInputs *inputs, double metre) {
    const Bakes *bakes = inputs->bakes;
    const Terrain *terrain = bakes->world.terrain;
    ground->bakes = bakes;
    ground->land = inputs->land;
    ground->metre = (float)metre;
    ground->grid = tile_grid_of(terrain, finest_feature(bakes, metre));
    octaves_fill(ground->octaves, GROUND_OCTAVES, LARGEST_DETAIL * metre, 2.2,
                 max_double(terrain->cell_x, terrain->cell_z));
    palette_fit(&ground->palette, bakes, &inputs->look->ground);
    ground->lakes = inputs->lakes;
    forest_fit(&ground->forest, &ground->palette, &bakes->world, &inputs->look->ground);
    const uint64_t land_kind = (uint64_t)inputs->land->has_country + inputs->land->has_seabed;
    ground->hash = hash_add_bytes(land_kind, &ground->palette, sizeof ground->palette);
    ground->hash =
        hash_add_bytes(hash_add(ground->hash, ground->lakes != NULL), &ground->forest, sizeof ground->forest);
}

static float brightest_channel(Color color) {
    return max_float(max_float(color.r, color.g), color.b);
}

static void set_lighting(Lighting *lighting, const NaturalInputs *inputs, Daylight day, uint64_t ground_hash) {
    const Sun sun = inputs->look->sun;
    const WaterLook *water = &inputs->look->water;
    const World *world = &inputs->bakes->world;
    const double lowest_tree =
        water->present ? (water->level + TREES_OVER_WATER / world->metres_per_unit) * world->terrain->exaggeration
                       : -FLT_MAX;
    const double facts[] = {lowest_tree,   sun.azimuth,        sun.elevation,        day.sun.g,
                            day.ambient.g, inputs->look->haze, inputs->look->shadows};
    *lighting = (Lighting){.sun = {inputs->sun[0], inputs->sun[1], inputs->sun[2]},
                           .elevation = (float)sun.elevation,
                           .has_shadows = inputs->look->shadows,
                           .daylight = day,
                           .lowest_tree = (float)lowest_tree,
                           .sky = &inputs->weather->sky,
                           .brightest = 1.2f * brightest_channel(day.sun) + 1.5f * brightest_channel(day.ambient),
                           .hash = hash_add_bytes(ground_hash, facts, sizeof facts)};
}

static Color tone_from_srgb(int hex) {
    const Color srgb = {(float)(hex >> 16) / 255, (float)(hex >> 8 & 255) / 255, (float)(hex & 255) / 255};
    return color_multiply(srgb, srgb);
}

void natural_style_set(NaturalStyle *style, const NaturalInputs *inputs) {
    const Look *look = inputs->look;
    const Terrain *terrain = inputs->bakes->world.terrain;
    const double metre = 1 / inputs->bakes->world.metres_per_unit;
    *style = (NaturalStyle){
        .tiles = &inputs->tiles->lasting,
        .cast_tree_shade = inputs->cast_tree_shade,
        .weather = inputs->weather,
        .haze = inputs->weather->haze,
        .exposure = (float)portable_pow(2, look->exposure) * inputs->weather->adaptation,
        .contour_interval = (float)(look->contours.interval * terrain->exaggeration),
        .contour_width = (float)look->contours.width,
        .contour_opacity = (float)look->contours.opacity,
        .contour_major = look->contours.major,
        .contour = color_from_srgb(look->contours.color),
        .contour_tone = tone_from_srgb(look->contours.color),
        .has_inks = world_has_coats(&inputs->bakes->world, true),
    };
    set_ground(&style->ground, inputs, metre);
    set_lighting(&style->lighting, inputs, inputs->weather->daylight, style->ground.hash);
    set_lighting(&style->under_cloud, inputs, inputs->weather->under_cloud, style->ground.hash);
    style->lighting.tiles = tile_stores_note_light(inputs->tiles, LIGHT_IN_THE_OPEN, style->lighting.hash);
    style->under_cloud.tiles = tile_stores_note_light(inputs->tiles, LIGHT_UNDER_CLOUD, style->under_cloud.hash);
    style->keeps_materials =
        tile_stores_note_ground(inputs->tiles, style->ground.hash, inputs->weather->clouds.cast_shadows);
    if (inputs->land->has_country) style->country_reach = (float)country_reach(inputs->land->land, inputs->view->eye);

    const Vec3 eye = inputs->view->eye;
    mist_set(&style->mist, &look->mist, terrain, metre, eye);
    tile_levels_for_view(&style->levels, &style->ground.grid, terrain, inputs->view);
    octaves_place(style->ground.octaves, GROUND_OCTAVES, eye, style->eye_on_ground);
    water_style_set(&style->water, inputs->bakes, inputs->solids, look, eye);
}
