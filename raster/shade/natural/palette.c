#include "raster/shade/natural/palette.h"

#include "core/base/limits.h"
#include "raster/shade/natural/materials.h"

/* A line lies between a share of the range of heights and the height below which a share of the ground lies: the first
 * alone would leave a lone peak's country one colour, and the second alone would put snow on every hill. */
typedef struct {
    double of_range, of_ground;
} Fit;

static const Fit TREE_FIT = {0.38, 0.66}, SNOW_FIT = {0.58, 0.88}, SCRUB_FIT = {0.72, 0.6};

static double level(const Terrain *terrain, const Census *census, Fit fit) {
    const double by_range = lerp(terrain->min_height, terrain->max_height, fit.of_range);
    return (by_range + census_height(census, fit.of_ground, by_range)) / 2;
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

/* The stops' heights are in `unit`s above `zero`. */
static void fill_from_ramp(const Palette *palette, Ramp ramp, double zero, double unit, uint32_t *table) {
    int count = 0;
    for (; count < MOST_STOPS && ramp.stops[count].color; count++)
        ramp.stops[count].height = zero + ramp.stops[count].height * unit;
    fill_ramp(palette, ramp.stops, count, 1, table);
}

static double relief_of(const Terrain *terrain) {
    return terrain->max_height - terrain->min_height;
}

/* The height of a metre in the world. */
static double upward_metre(const World *world) {
    return max_double(world->terrain->exaggeration, 1e-6) / world->metres_per_unit;
}

static double valley_altitude(const World *world, const Census *census) {
    const double lowest_share = 0.1;
    return census_height(census, lowest_share, world->terrain->min_height) / upward_metre(world);
}

/* In the world's heights. Where nothing says how cold the place is, its mountains are made to have every belt. */
static Lines natural_lines(const World *world, const Census *census, const Climate *climate) {
    const double far_above = 3000, least_between = 0.12; /* in metres, and as a share of the relief */
    const Terrain *terrain = world->terrain;
    const double metre = upward_metre(world), relief = relief_of(terrain);
    if (!isnan(world->latitude)) {
        const Lines lines = climate_lines(world->latitude, valley_altitude(world, census));
        return (Lines){(lines.trees + climate->line_shift) * metre, (lines.snow + climate->line_shift) * metre};
    }
    if (relief <= 0) return (Lines){terrain->max_height + far_above * metre, terrain->max_height + far_above * metre};
    const double snow = level(terrain, census, SNOW_FIT), lift = climate->fitted_lift * relief;
    return (Lines){min_double(level(terrain, census, TREE_FIT), snow - least_between * relief) + lift, snow + lift};
}

/* Snow that is on its way starts no higher than where none of it would show. */
static float snow_line_of(const Terrain *terrain, const GroundLook *look, double fitted) {
    const double given = look->snow_line * terrain->exaggeration;
    if (isnan(given) || look->snow_share == 1) return (float)value_or(given, fitted);
    const double out_of_sight = terrain->max_height + relief_of(terrain);
    return (float)lerp(min_double(fitted, out_of_sight), given, look->snow_share);
}

/* Belts of forest, grass, rock and snow. */
static void fit_belts(Palette *palette, const World *world, const Census *census, const Climate *climate,
                      const GroundLook *look) {
    const double narrowest = 0.1, widest = 0.25;                   /* a belt, as a share of the relief */
    const double real_belt[2] = {450, 900};                        /* and in metres */
    const double plateau[2] = {1200, 2400}, plateau_dryness = 0.4; /* high valleys lie in the lee of their mountains */
    const double frozen[2] = {4000, 5500}, frozen_grip = 0.35;     /* snow that is so high holds on to steeper faces */
    const Terrain *terrain = world->terrain;
    const double relief = relief_of(terrain), metre = upward_metre(world);
    const bool is_real = !isnan(world->latitude);
    const Lines lines = natural_lines(world, census, climate);
    const double line = value_or(look->tree_line * terrain->exaggeration, lines.trees);
    const double belt = is_real
                            ? clamp_double(lines.snow - lines.trees, real_belt[0] * metre, real_belt[1] * metre)
                            : max_double(clamp_double(lines.snow - line, narrowest * relief, widest * relief), 1e-6);
    palette->tree_line = (float)line;
    palette->snow_line = snow_line_of(terrain, look, lines.snow);
    palette->per_belt = (float)(1 / belt);
    if (is_real) palette->snow_slope *= (float)(1 + frozen_grip * smoothstep(frozen[0], frozen[1], lines.snow / metre));
    if (is_real)
        palette->traits.dryness +=
            (float)(plateau_dryness * smoothstep(plateau[0], plateau[1], valley_altitude(world, census)));
    fill_from_ramp(palette, climate->soil, line, belt, palette->soil);
    fill_from_ramp(palette, climate->rock, line, belt, palette->rock);
}

/* Beds of rock, with scrub on the highest. */
static void fit_beds(Palette *palette, const Terrain *terrain, const Census *census, const Climate *climate,
                     const GroundLook *look) {
    palette->tree_line = (float)value_or(look->tree_line * terrain->exaggeration, level(terrain, census, SCRUB_FIT));
    palette->trees_on_top = true;
    fill_from_ramp(palette, climate->soil, terrain->min_height, relief_of(terrain), palette->soil);
    fill_from_ramp(palette, climate->rock, terrain->min_height, relief_of(terrain), palette->rock);
}

static void fit_climate(Palette *palette, const Bakes *bakes, const Climate *climate, const GroundLook *look) {
    palette->has_cover = true;
    palette->woodland = climate->woodland;
    palette->rock_slope *= climate->rock_slope;
    palette->snow_slope = HABITAT.snow_slides_at * palette->rock_slope;
    palette->traits = climate->traits;
    palette->straw = color_from_srgb(climate->straw);
    palette->earth = color_from_srgb(climate->earth);
    palette->stain = color_from_srgb(climate->stain);
    palette->lichen = color_from_srgb(climate->lichen);
    palette->bush = color_from_srgb(climate->bush);
    if (climate->is_dry)
        fit_beds(palette, bakes->world.terrain, &bakes->census, climate, look);
    else
        fit_belts(palette, &bakes->world, &bakes->census, climate, look);
}

static void fit_tints(Palette *palette, const Terrain *terrain, const GroundLook *look) {
    static const Ramp atlas = {{{0, 0x3f6b4a},
                                {0.15, 0x5f8050},
                                {0.32, 0x8f9160},
                                {0.5, 0x93794e},
                                {0.68, 0x7a5c46},
                                {0.85, 0x8c8580},
                                {1, 0xd8d8d8}}};
    const float tints_roughness = 0.6f, atlas_roughness = 0.25f; /* an atlas stays clean */
    if (look->kind == GROUND_TINTS)
        fill_ramp(palette, look->tints, look->tint_count, max_double(terrain->exaggeration, 1e-9), palette->soil);
    else
        fill_from_ramp(palette, atlas, terrain->min_height, relief_of(terrain), palette->soil);
    palette->roughness *= look->kind == GROUND_TINTS ? tints_roughness : atlas_roughness;
}

void palette_fit(Palette *palette, const Bakes *bakes, const GroundLook *look) {
    /* A coarse grid flattens its cliffs, so the steepest ground that it has is taken for them. */
    const double share_not_cliff = 0.85, cliff_slopes[2] = {0.6, 1}, belts_in_relief = 6, no_snow = 1e20;
    const Terrain *terrain = bakes->world.terrain;
    const double relief = max_double(relief_of(terrain), MIN_LENGTH),
                 slope_scale = 1 / max_double(terrain->exaggeration, 1e-6);
    *palette = (Palette){
        .low = terrain->min_height,
        .ramp_per_height = (float)(RAMP_SIZE / relief),
        .per_belt = (float)(belts_in_relief / relief),
        .snow_line = snow_line_of(terrain, look, no_snow),
        .rock_slope = (float)clamp_double(census_slope(&bakes->census, share_not_cliff) * slope_scale, cliff_slopes[0],
                                          cliff_slopes[1]),
        .slope_scale = (float)slope_scale,
        .roughness = (float)look->detail,
    };
    const Climate *climate = climate_of(look->kind);
    if (climate)
        fit_climate(palette, bakes, climate, look);
    else
        fit_tints(palette, terrain, look);
}
