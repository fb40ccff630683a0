/* The ground's materials, and the light on them. */
#include "core/base/hash.h"
#include "core/base/portable_math.h"
#include "raster/tiles/checkers.lanes.h"
#include "tests/unit/support.h"

#include <stdlib.h>

enum { SIDE = 64, RED = 0, GREEN = 1, BLUE = 2 };

/* Straight down on the middle of terrain of 99 x 99, without haze. The lens shows a fifth of its height. */
static Photo picture_from_above(HeightFunction *height, double cell, double above_ground, const char *appearance) {
    Scene *scene = scene_on(terrain_of(99, 99, cell, cell, height),
                            "'image': {'width': %d, 'height': %d}, 'camera': {'position': {'x': %f, 'z': %f, "
                            "'above_ground': %f}, 'pitch': -90, 'fov_y': 11.42}, 'appearance': {'haze': 0, %s}",
                            SIDE, SIDE, 49 * cell, 49 * cell, above_ground, appearance);
    const Photo picture = picture_of(scene, 0, tier_best(), 1);
    scene_delete(scene);
    return picture;
}

static int level_at(const Photo *picture, int x, int y, int channel) {
    return picture->color[3 * grid_index(x, y, SIDE) + (size_t)channel];
}

static double mean_of_columns(const Photo *picture, int first, int end, int channel) {
    double sum = 0;
    for (int y = 0; y < SIDE; y++)
        for (int x = first; x < end; x++)
            sum += level_at(picture, x, y, channel);
    return sum / (SIDE * (end - first));
}

/* The mean difference between neighbouring pixels. */
static double contrast_of(const Photo *picture) {
    double sum = 0;
    for (int y = 0; y < SIDE; y++)
        for (int x = 1; x < SIDE; x++)
            sum += abs(level_at(picture, x, y, GREEN) - level_at(picture, x - 1, y, GREEN));
    return sum / (SIDE * (SIDE - 1));
}

static void the_ground_is_sharp_from_near_by_on_any_grid(void **state) {
    static const char *const grounds[] = {"'palette': {'name': 'alpine', 'tree_line': -100}",
                                          "'palette': {'name': 'desert', 'tree_line': 9000}", "'palette': 'barren'"};
    for (int i = 0; i < COUNT_OF(grounds); i++)
        for (int cell = 1; cell <= 30; cell += 29) {
            Photo picture = picture_from_above(flat, cell, 2, grounds[i]); /* 6 mm to a pixel */
            assert_true(contrast_of(&picture) > 1.5);
            picture_free(&picture);
        }
}

static void each_palette_has_its_own_color(void **state) {
    static const struct {
        const char *appearance;
        double least, most; /* red, less green */
    } palettes[] = {{"'palette': 'temperate'", -60, -5},
                    {"'palette': 'tropical'", -60, -10},
                    {"'palette': {'name': 'desert', 'tree_line': 9000}", 5, 60},
                    {"'palette': 'barren'", -4, 4}};
    for (int i = 0; i < COUNT_OF(palettes); i++) {
        Photo picture = picture_from_above(flat, 30, 10000, palettes[i].appearance);
        const double redness = mean_of_columns(&picture, 0, SIDE, RED) - mean_of_columns(&picture, 0, SIDE, GREEN);
        assert_near(redness, (palettes[i].least + palettes[i].most) / 2, (palettes[i].most - palettes[i].least) / 2);
        picture_free(&picture);
    }
}

/* A gully down the middle, and a rib each side, 180 m from it on cells of 30 m. The pit sets the range of heights. */
static double gullies(int column, int row) {
    return column + row == 0 ? -2000 : -25 * cos_degrees(30.0 * (column - 49));
}

static void snow_lies_in_gullies(void **state) {
    Photo picture = picture_from_above(gullies, 30, 1800, "'palette': {'tree_line': -500, 'snow_line': 0}");
    assert_true(mean_of_columns(&picture, SIDE / 2 - 4, SIDE / 2 + 4, BLUE) > 180);
    assert_true(mean_of_columns(&picture, 0, 4, BLUE) < 130);
    picture_free(&picture);
}

static double slope_to_the_east(int column, int row) {
    return -12.0 * column;
}

static void snow_has_form_in_sun_and_in_shade(void **state) {
    static const char *const suns[] = {"'palette': {'snow_line': -9000}, 'sun': {'azimuth': 160, 'elevation': 35}",
                                       "'palette': {'snow_line': -9000}, 'sun': {'azimuth': 260, 'elevation': 12}"};
    for (int i = 0; i < COUNT_OF(suns); i++) {
        Photo picture = picture_from_above(slope_to_the_east, 30, 500, suns[i]);
        assert_true(mean_of_columns(&picture, 0, SIDE, BLUE) > 100);
        assert_true(contrast_of(&picture) > 1);
        picture_free(&picture);
    }
}

static double cliff_to_the_east(int column, int row) {
    return -40.0 * column;
}

/* Both face away from the sun. The steeper sees less of the blue sky, and more of the sunlit ground. */
static void sunlight_bounces_into_the_shade(void **state) {
    double warmth[2];
    for (int is_steep = 0; is_steep < 2; is_steep++) {
        Photo picture = picture_from_above(
            is_steep ? cliff_to_the_east : slope_to_the_east, 30, 500,
            "'palette': [[0, '#d0d0d0']], 'detail': false, 'sun': {'azimuth': 270, 'elevation': 18}");
        warmth[is_steep] = mean_of_columns(&picture, 0, SIDE, RED) / mean_of_columns(&picture, 0, SIDE, BLUE);
        picture_free(&picture);
    }
    assert_true(warmth[1] > warmth[0] + 0.04);
}

typedef int32_t Pattern(int x, int y);

/* In all three channels of a texel. */
static int32_t gradient(int x, int y) {
    return (int32_t)((uint32_t)(20 * x + 6 * y) | (uint32_t)(512 + 8 * (x - y)) << TEXEL_Z_SHIFT |
                     (uint32_t)(2000 - 14 * y) << TEXEL_Y_SHIFT);
}

static int32_t upright_edge(int x, int y) {
    return x < 13 ? 100 : 2000;
}

static int32_t level_edge(int x, int y) {
    return (int32_t)((uint32_t)upright_edge(y, x) << TEXEL_Y_SHIFT);
}

/* From only the texels that would be worked out. The pattern runs on from tile to tile. */
static void guess_tile(Pattern *pattern, int tile_x, int tile_y, int32_t texels[TILE_TEXELS]) {
    const TileKey key = {.x = tile_x, .y = tile_y};
    int32_t colors[TILE_TEXELS] = {0};
    for (int y = 0; y < TILE_SIDE; y++)
        for (int x = (y + checker_color(&key, 0)) % 2; x < TILE_SIDE; x += 2)
            colors[y / 2 * TILE_SIDE + x] = pattern(tile_x * TILE_STEP + x, tile_y * TILE_STEP + y);
    checkers_weave(&key, colors, 1, texels);
}

static void the_guessed_half_of_a_tile_keeps_gradients_and_edges(void **state) {
    static Pattern *const patterns[] = {gradient, upright_edge, level_edge};
    for (int i = 0; i < COUNT_OF(patterns); i++)
        for (int tile_x = 0; tile_x < CHECKER_COLORS; tile_x++) {
            int32_t texels[TILE_TEXELS];
            guess_tile(patterns[i], tile_x, 0, texels);
            for (int y = 1; y < TILE_SIDE - 1; y++)
                for (int x = 1; x < TILE_SIDE - 1; x++)
                    assert_int_equal(texels[y * TILE_SIDE + x], patterns[i](tile_x * TILE_STEP + x, y));
        }
}

static int32_t speckle(int x, int y) {
    return (int32_t)hash_add((uint64_t)x, (uint64_t)y * 1000);
}

static void tiles_agree_between_the_corners_that_they_share(void **state) {
    for (int x = -1; x <= 0; x++) {
        int32_t own[TILE_TEXELS], east[TILE_TEXELS], south[TILE_TEXELS];
        guess_tile(speckle, x, 0, own);
        guess_tile(speckle, x + 1, 0, east);
        guess_tile(speckle, x, 1, south);
        for (size_t i = 1; i < TILE_STEP; i++) {
            assert_int_equal(own[i * TILE_SIDE + TILE_STEP], east[i * TILE_SIDE]);
            assert_int_equal(own[TILE_TEXELS - TILE_SIDE + i], south[i]);
        }
    }
}

static void texels_blend_to_within_a_few_steps_and_never_overflow(void **state) {
    enum { TERMS = 4 };
    uint64_t random = 5;
    for (int trial = 0; trial < 1000; trial++) {
        TexelSum sum = {0};
        double expected[3] = {0};
        for (int term = 0; term < TERMS; term++) {
            float channels[3];
            for (int i = 0; i < 3; i++) {
                channels[i] = trial < 8 ? (float)(trial >> i & 1) : (float)random_between(&random, 0, 1);
                expected[i] += channels[i] / TERMS;
            }
            sum = texel_add(sum, texel_pack(vvec3_splat(channels)), (vupair){0} + WHOLE_WEIGHT / TERMS);
        }
        const vvec3 blend = texel_sum_to_channels(sum);
        assert_near(blend.x[0], expected[0], 2.0 / TEXEL_MOST);
        assert_near(blend.y[0], expected[1], 2.0 / TEXEL_MOST);
        assert_near(blend.z[0], expected[2], 2.0 / TEXEL_MOST_Z);
    }
}

int run_ground_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_ground_is_sharp_from_near_by_on_any_grid),
        cmocka_unit_test(each_palette_has_its_own_color),
        cmocka_unit_test(snow_lies_in_gullies),
        cmocka_unit_test(snow_has_form_in_sun_and_in_shade),
        cmocka_unit_test(sunlight_bounces_into_the_shade),
        cmocka_unit_test(the_guessed_half_of_a_tile_keeps_gradients_and_edges),
        cmocka_unit_test(tiles_agree_between_the_corners_that_they_share),
        cmocka_unit_test(texels_blend_to_within_a_few_steps_and_never_overflow),
    };
    return cmocka_run_group_tests_name("ground", tests, NULL, NULL);
}
