/* The ground's materials, and the light on them. */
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

/* In all three channels of a texel; the last passes through 0. */
static int32_t gradient(int x, int y) {
    return (20 * x + 6 * y) | (2000 - 14 * y) << 11 | (int32_t)((uint32_t)(8 * (x - y)) << 22);
}

static int32_t upright_edge(int x, int y) {
    return x < 13 ? 100 : 2000;
}

static int32_t level_edge(int x, int y) {
    return upright_edge(y, x) << 11;
}

static void the_guessed_half_of_a_tile_keeps_gradients_and_edges(void **state) {
    static Pattern *const patterns[] = {gradient, upright_edge, level_edge};
    for (int i = 0; i < COUNT_OF(patterns); i++) {
        int32_t colors[TILE_TEXELS] = {0}, texels[TILE_TEXELS];
        for (int y = 0; y < TILE_SIDE; y++)
            for (int x = y % 2; x < TILE_SIDE; x += 2)
                colors[y / 2 * TILE_SIDE + x] = patterns[i](x, y);
        checkers_weave(colors, 1, texels);
        for (int y = 1; y < TILE_SIDE - 1; y++)
            for (int x = 1; x < TILE_SIDE - 1; x++)
                assert_int_equal(texels[y * TILE_SIDE + x], patterns[i](x, y));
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
    };
    return cmocka_run_group_tests_name("ground", tests, NULL, NULL);
}
