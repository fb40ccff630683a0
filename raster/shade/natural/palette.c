#include "raster/shade/natural/palette.h"

#include "core/base/limits.h"

enum { MOST_STOPS = 12 };

typedef struct {
    Tint stops[MOST_STOPS];
    int count;
} Ramp;

/* Between a share of the range of heights and the height below which a share of the ground lies: the first
 * alone would leave a lone peak's country one colour, and the second alone would put snow on every hill. */
static double level(const Terrain *terrain, const Census *census, double of_range, double of_ground) {
    const double by_range = lerp(terrain->min_height, terrain->max_height, of_range);
    return (by_range + census_height(census, of_ground, by_range)) / 2;
}

/* `stretch` turns the stops' heights into the world's. */
static void fill_ramp(const Palette *palette, const Tint *stops, int count, double stretch, uint32_t *table) {
    const Tint *below = stops, *above = stops;
    Color below_color = color_from_srgb(stops->color), above_color = below_color;
    for (int i = 0, passed = 0; i < RAMP_SIZE; i++) {
        const double height = (palette->low + (i + 0.5) / palette->ramp_per_height) / stretch;
        while (passed < count && stops[passed].height < height) {
            below = &stops[passed++];
            above = &stops[min_int(passed, count - 1)];
            below_color = above_color;
            above_color = color_from_srgb(above->color);
        }
        const double t = above->height > below->height ? (height - below->height) / (above->height - below->height) : 0;
        const Color c = color_mix(below_color, above_color, t);
        table[i] = (uint32_t)(1023 * sqrtf(c.r) + 0.5f) | (uint32_t)(1023 * sqrtf(c.g) + 0.5f) << 10 |
                   (uint32_t)(1023 * sqrtf(c.b) + 0.5f) << 20;
    }
}

/* For stops whose heights are shares of the terrain's range. */
static void fill_by_share(const Palette *palette, const Terrain *terrain, Ramp ramp, uint32_t *table) {
    for (int i = 0; i < ramp.count; i++)
        ramp.stops[i].height = lerp(terrain->min_height, terrain->max_height, ramp.stops[i].height);
    fill_ramp(palette, ramp.stops, ramp.count, 1, table);
}

/* Roughly the lowest that snow lies in early summer, in metres. It keeps real hills green. */
static double climate_snow_line(double latitude) {
    return isnan(latitude) ? -(double)INFINITY : lerp(4400, 0, smoothstep(12, 85, fabs(latitude)));
}

static void fit_alpine(Palette *palette, const World *world, const Census *census, const GroundLook *look) {
    const Terrain *terrain = world->terrain;
    const double metre = terrain->exaggeration / world->metres_per_unit,
                 relief = terrain->max_height - terrain->min_height;
    const double lowest_snow = climate_snow_line(world->latitude) * metre;
    const double snow =
        max_double(relief > 0 ? level(terrain, census, 0.58, 0.88) : terrain->max_height + 3000 * metre, lowest_snow);
    const double trees = max_double(relief > 0 ? level(terrain, census, 0.38, 0.66) : snow, lowest_snow - 900 * metre);
    palette->snow_line = (float)value_or(look->snow_line * terrain->exaggeration, snow);
    palette->tree_line =
        (float)value_or(look->tree_line * terrain->exaggeration, min_double(trees, palette->snow_line - 0.12 * relief));
    const double line = palette->tree_line, belt = max_double(min_double(palette->snow_line - line, 0.25 * relief),
                                                              max_double(0.1 * relief, 1e-6));
    palette->per_belt = (float)(1 / belt);
    palette->woodland = 0.8f;
    palette->layering = 0.10f;
    /* Hills that never reach the tree line have broad leaves, and no snow or rock to light up the picture. */
    const double lowland = smoothstep(-1.5 * belt, belt, line - census_height(census, 0.9, line));
    palette->trees = color_mix(color_from_srgb(0x2a3723), color_from_srgb(0x39482d), lowland);
    const Tint soil[] = {{line - 4 * belt, 0x686d47},   {line - 2 * belt, 0x565f3a},   {line - 0.2 * belt, 0x4e5932},
                         {line + 0.3 * belt, 0x5e613c}, {line + 0.7 * belt, 0x6d6853}, {line + 1.3 * belt, 0x716e68}};
    const Tint rock[] = {{line - belt, 0x5f6056}, {line + 0.5 * belt, 0x6a6862}, {line + 2 * belt, 0x62605d}};
    fill_ramp(palette, soil, COUNT_OF(soil), 1, palette->soil);
    fill_ramp(palette, rock, COUNT_OF(rock), 1, palette->rock);
    palette->outland = color_mix(palette->trees, color_from_srgb(soil[0].color), 0.2);
}

static void fit_desert(Palette *palette, const Terrain *terrain, const Census *census, const GroundLook *look) {
    static const Ramp soil = {
        {{0.05, 0x71685a}, {0.24, 0x7b7461}, {0.36, 0x7d705c}, {0.5, 0x7e6a55}, {0.64, 0x87775d}, {0.85, 0x827a5e}}, 6};
    static const Ramp rock = {{{0.04, 0x54473f},
                               {0.16, 0x604e43},
                               {0.25, 0x7f6f5c},
                               {0.33, 0x876c57},
                               {0.41, 0x8f6750},
                               {0.48, 0x815c48},
                               {0.55, 0x8f6e57},
                               {0.60, 0x835843},
                               {0.66, 0xa3937a},
                               {0.74, 0x95846c},
                               {0.86, 0xa99e87}},
                              11};
    palette->tree_line = (float)value_or(look->tree_line * terrain->exaggeration, level(terrain, census, 0.72, 0.6));
    palette->trees_on_top = true;
    palette->woodland = 0.5f;
    palette->layering = 0.3f;
    palette->rock_slope *= 0.7f;
    palette->trees = color_from_srgb(0x40482f);
    fill_by_share(palette, terrain, soil, palette->soil);
    fill_by_share(palette, terrain, rock, palette->rock);
    palette->outland = color_from_srgb(0x7a6f57);
}

static void fit_barren(Palette *palette, const Terrain *terrain) {
    static const Ramp dust = {{{0.1, 0x565554}, {0.6, 0x6f6d6a}}, 2}, rock = {{{0, 0x6a6967}, {1, 0x7c7a77}}, 2};
    palette->trees_on_top = true;
    fill_by_share(palette, terrain, dust, palette->soil);
    fill_by_share(palette, terrain, rock, palette->rock);
    palette->outland = color_from_srgb(dust.stops[0].color);
}

/* Mountain country of another climate. */
static void recolor(Palette *palette, const Terrain *terrain, int low_soil, int high_soil, int trees, float woodland) {
    fill_by_share(palette, terrain, (Ramp){{{0, low_soil}, {1, high_soil}}, 2}, palette->soil);
    palette->trees = color_from_srgb(trees);
    palette->woodland = woodland;
    palette->outland = color_mix(color_from_srgb(low_soil), palette->trees, woodland);
}

static void fit_tints(Palette *palette, const Terrain *terrain, const GroundLook *look) {
    static const Ramp atlas = {{{0, 0x3f6b4a},
                                {0.15, 0x5f8050},
                                {0.32, 0x8f9160},
                                {0.5, 0x93794e},
                                {0.68, 0x7a5c46},
                                {0.85, 0x8c8580},
                                {1, 0xd8d8d8}},
                               7};
    if (look->kind == GROUND_TINTS)
        fill_ramp(palette, look->tints, look->tint_count, max_double(terrain->exaggeration, 1e-9), palette->soil);
    else
        fill_by_share(palette, terrain, atlas, palette->soil);
    palette->has_cover = false;
    palette->roughness *= look->kind == GROUND_TINTS ? 0.6f : 0.25f; /* an atlas stays clean */
    palette->outland = color_from_srgb(0x7f857c);
}

/* The country around a photograph takes its mean colour, as far as the photograph covers the terrain. */
static void match_outland(Palette *palette, const Texture *texture) {
    palette->outland =
        color_mix(palette->outland, color_scale(texture->mean, 0.45), smoothstep(0.5, 0.9, texture->coverage));
}

void palette_fit(Palette *palette, const Bakes *bakes, const GroundLook *look) {
    const Terrain *terrain = bakes->world.terrain;
    const double relief = max_double(terrain->max_height - terrain->min_height, MIN_LENGTH),
                 slope_scale = 1 / max_double(terrain->exaggeration, 1e-6);
    *palette = (Palette){
        .low = terrain->min_height,
        .ramp_per_height = (float)(RAMP_SIZE / relief),
        .per_belt = (float)(6 / relief),
        .snow_line = (float)value_or(look->snow_line * terrain->exaggeration, 1e20),
        /* A coarse grid flattens its cliffs, so the steepest ground that it has is taken for them. */
        .rock_slope = (float)clamp_double(census_slope(&bakes->census, 0.85) * slope_scale, 0.55, 1.0),
        .slope_scale = (float)slope_scale,
        .has_cover = true,
        .roughness = (float)look->detail,
    };
    switch (look->kind) {
    case GROUND_ALPINE: fit_alpine(palette, &bakes->world, &bakes->census, look); break;
    case GROUND_DESERT: fit_desert(palette, terrain, &bakes->census, look); break;
    case GROUND_TEMPERATE:
        fit_alpine(palette, &bakes->world, &bakes->census, look);
        recolor(palette, terrain, 0x5c6c3c, 0x62663f, 0x344729, 1);
        break;
    case GROUND_TROPICAL:
        fit_alpine(palette, &bakes->world, &bakes->census, look);
        recolor(palette, terrain, 0x546c32, 0x5c6838, 0x27421f, 1);
        break;
    case GROUND_ARCTIC:
        fit_alpine(palette, &bakes->world, &bakes->census, look);
        recolor(palette, terrain, 0x615c42, 0x66625a, 0x2a3723, 0);
        break;
    case GROUND_BARREN: fit_barren(palette, terrain); break;
    case GROUND_ATLAS:
    case GROUND_TINTS: fit_tints(palette, terrain, look); break;
    }
    if (bakes->texture.texels) match_outland(palette, &bakes->texture);
}
