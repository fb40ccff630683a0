#include "raster/shade/bake/palette.h"

#include "core/terrain/normals.h"

enum { PROBES = 64, MOST_STOPS = 12 };

typedef struct {
    ColourStop stops[MOST_STOPS];
    int count;
} Ramp;

/* A sample of the terrain, sorted. */
typedef struct {
    float heights[PROBES * PROBES], slopes[PROBES * PROBES], rim[4 * PROBES];
    int count, rim_count;
} Census;

static int rising(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

static void take_census(const Terrain *terrain, Census *census) {
    *census = (Census){0};
    for (int j = 0; j < PROBES; j++)
        for (int i = 0; i < PROBES; i++) {
            const int column = (int)((int64_t)(terrain->columns - 1) * i / (PROBES - 1)),
                      row = (int)((int64_t)(terrain->rows - 1) * j / (PROBES - 1));
            const float height = terrain_height(terrain, column, row);
            if (isnan(height)) continue;
            const Vec3 normal = terrain_normal(terrain, column, row);
            census->slopes[census->count] =
                (float)min_double(sqrt(normal.x * normal.x + normal.z * normal.z) / normal.y, 100);
            census->heights[census->count++] = height;
            if (i % (PROBES - 1) == 0 || j % (PROBES - 1) == 0) census->rim[census->rim_count++] = height;
        }
    qsort(census->heights, (size_t)census->count, sizeof(float), rising);
    qsort(census->slopes, (size_t)census->count, sizeof(float), rising);
    qsort(census->rim, (size_t)census->rim_count, sizeof(float), rising);
}

static double quantile(const float *sorted, int count, double share, double otherwise) {
    return count ? sorted[(int)(share * (count - 1))] : otherwise;
}

/* Between a share of the range of heights and the height below which a share of the ground lies: the first
 * alone would leave a lone peak's country one colour, and the second alone would put snow on every hill. */
static double level(const Terrain *terrain, const Census *census, double of_range, double of_ground) {
    const double by_range = lerp(terrain->min_height, terrain->max_height, of_range);
    return (by_range + quantile(census->heights, census->count, of_ground, by_range)) / 2;
}

static Colour colour_at(const ColourStop *stops, int count, double height) {
    int i = 0;
    while (i < count && stops[i].height < height)
        i++;
    const ColourStop *below = &stops[max_int(i - 1, 0)], *above = &stops[min_int(i, count - 1)];
    const double t = above->height > below->height ? (height - below->height) / (above->height - below->height) : 0;
    return colour_mix(colour_from_srgb(below->color), colour_from_srgb(above->color), t);
}

/* `stretch` turns the stops' heights into the world's. */
static void fill_ramp(const Palette *palette, const ColourStop *stops, int count, double stretch, uint32_t *table) {
    for (int i = 0; i < RAMP_SIZE; i++) {
        const Colour c = colour_at(stops, count, (palette->low + (i + 0.5) / palette->ramp_per_height) / stretch);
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

static void fit_alpine(Palette *palette, const Scene *scene, const Census *census) {
    const Terrain *terrain = &scene->terrain;
    const PaletteSpec *spec = &scene->script.appearance.palette;
    const double metre = terrain->exaggeration / scene->scenery.metres_per_unit,
                 relief = terrain->max_height - terrain->min_height;
    const double lowest_snow = climate_snow_line(scene->scenery.latitude) * metre;
    const double snow =
        max_double(relief > 0 ? level(terrain, census, 0.58, 0.88) : terrain->max_height + 3000 * metre, lowest_snow);
    const double trees = max_double(relief > 0 ? level(terrain, census, 0.38, 0.66) : snow, lowest_snow - 900 * metre);
    palette->snow_line = (float)value_or(spec->snow_line * terrain->exaggeration, snow);
    palette->tree_line =
        (float)value_or(spec->tree_line * terrain->exaggeration, min_double(trees, palette->snow_line - 0.12 * relief));
    const double line = palette->tree_line, belt = max_double(min_double(palette->snow_line - line, 0.25 * relief),
                                                              max_double(0.1 * relief, 1e-6));
    palette->per_belt = (float)(1 / belt);
    palette->woodland = 0.8f;
    palette->layering = 0.10f;
    /* Hills that never reach the tree line have broad leaves, and no snow or rock to light up the picture. */
    const double lowland = smoothstep(-1.5 * belt, belt, line - quantile(census->heights, census->count, 0.9, line));
    palette->trees = colour_mix(colour_from_srgb(0x2a3723), colour_from_srgb(0x39482d), lowland);
    const ColourStop soil[] = {{line - 4 * belt, 0x686d47},   {line - 2 * belt, 0x565f3a},
                               {line - 0.2 * belt, 0x4e5932}, {line + 0.3 * belt, 0x5e613c},
                               {line + 0.7 * belt, 0x6d6853}, {line + 1.3 * belt, 0x716e68}};
    const ColourStop rock[] = {{line - belt, 0x5f6056}, {line + 0.5 * belt, 0x6a6862}, {line + 2 * belt, 0x62605d}};
    fill_ramp(palette, soil, COUNT_OF(soil), 1, palette->soil);
    fill_ramp(palette, rock, COUNT_OF(rock), 1, palette->rock);
    palette->outland = colour_mix(palette->trees, colour_from_srgb(soil[0].color), 0.2);
}

static void fit_desert(Palette *palette, const Scene *scene, const Census *census) {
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
    const Terrain *terrain = &scene->terrain;
    palette->tree_line = (float)value_or(scene->script.appearance.palette.tree_line * terrain->exaggeration,
                                         level(terrain, census, 0.72, 0.6));
    palette->trees_on_top = true;
    palette->woodland = 0.5f;
    palette->layering = 0.3f;
    palette->rock_slope *= 0.7f;
    palette->trees = colour_from_srgb(0x40482f);
    fill_by_share(palette, terrain, soil, palette->soil);
    fill_by_share(palette, terrain, rock, palette->rock);
    palette->outland = colour_from_srgb(0x7a6f57);
}

static void fit_tints(Palette *palette, const Scene *scene) {
    static const Ramp atlas = {{{0, 0x3f6b4a},
                                {0.15, 0x5f8050},
                                {0.32, 0x8f9160},
                                {0.5, 0x93794e},
                                {0.68, 0x7a5c46},
                                {0.85, 0x8c8580},
                                {1, 0xd8d8d8}},
                               7};
    const List *stops = &scene->script.appearance.palette.stops;
    if (stops->count)
        fill_ramp(palette, stops->items, stops->count, max_double(scene->terrain.exaggeration, 1e-9), palette->soil);
    else
        fill_by_share(palette, &scene->terrain, atlas, palette->soil);
    palette->has_cover = false;
    palette->roughness *= stops->count ? 0.6f : 0;
    palette->outland = colour_from_srgb(0x7f857c);
}

void palette_fit(Palette *palette, const Scene *scene) {
    const Terrain *terrain = &scene->terrain;
    const AppearanceSpec *spec = &scene->script.appearance;
    Census census;
    take_census(terrain, &census);
    const double relief = max_double(terrain->max_height - terrain->min_height, MIN_LENGTH),
                 slope_scale = 1 / max_double(terrain->exaggeration, 1e-6);
    *palette = (Palette){
        .low = terrain->min_height,
        .ramp_per_height = (float)(RAMP_SIZE / relief),
        .per_belt = (float)(6 / relief),
        .snow_line = (float)value_or(spec->palette.snow_line * terrain->exaggeration, 1e20),
        /* A coarse grid flattens its cliffs, so the steepest ground that it has is taken for them. */
        .rock_slope = (float)clamp_double(quantile(census.slopes, census.count, 0.85, 0) * slope_scale, 0.55, 1.0),
        .slope_scale = (float)slope_scale,
        .has_cover = true,
        .roughness = (float)spec->detail,
        .outland_relief = (float)clamp_double(0.16 * quantile(census.slopes, census.count, 0.5, 0), 0.02, 0.085),
        .outland_height = (float)quantile(census.rim, census.rim_count, 0.25, terrain->min_height),
    };
    if (spec->palette.stops.count || spec->palette.name == PALETTE_ATLAS)
        fit_tints(palette, scene);
    else if (spec->palette.name == PALETTE_DESERT)
        fit_desert(palette, scene, &census);
    else
        fit_alpine(palette, scene, &census);
}
