/* Lakes, the sea, and what they reflect. */
#include "raster/bake/lakes.h"
#include "tests/unit/support.h"

enum { SIDE = 97, MIDDLE = SIDE / 2, CELL = 30 };

static double from_middle(int column, int row) {
    return sqrt((column - MIDDLE) * (column - MIDDLE) + (row - MIDDLE) * (row - MIDDLE));
}

/* In whole metres, as SRTM is. */
static double basin(int column, int row) {
    return 500 + floor(8 * max_double(from_middle(column, row) - 30, 0));
}

static double mesa(int column, int row) {
    return 1000 - basin(column, row);
}

static double terraces(int column, int row) {
    return 500 + floor(from_middle(column, row) / 8);
}

static double salt_flat(int column, int row) {
    return 500 + 0.2 * max_double(from_middle(column, row) - 30, 0);
}

static double collared(int column, int row) {
    return from_middle(column, row) < 30 ? 900 + hills(column, row) : 0;
}

static double island(int column, int row) {
    return 10 * max_double(20 - from_middle(column, row), 0);
}

static bool has_water_at(HeightFunction *height, int column, int row) {
    Terrain terrain = terrain_of(SIDE, SIDE, CELL, CELL, height);
    Lakes lakes;
    Error error;
    assert_ok(lakes_find(&lakes, &terrain, &error), &error);
    const bool is_covered = lakes_cover(&lakes, column, row);
    lakes_free(&lakes);
    terrain_free(&terrain);
    return is_covered;
}

static void level_ground_between_banks_is_water(void **state) {
    assert_true(has_water_at(basin, MIDDLE, MIDDLE));
    assert_true(has_water_at(basin, MIDDLE + 29, MIDDLE));
    assert_false(has_water_at(basin, MIDDLE + 32, MIDDLE));
    assert_true(has_water_at(island, 0, 0));
    assert_false(has_water_at(island, MIDDLE, MIDDLE));
}

static void other_level_ground_is_not(void **state) {
    assert_false(has_water_at(flat, MIDDLE, MIDDLE));
    assert_false(has_water_at(mesa, MIDDLE, MIDDLE));
    assert_false(has_water_at(salt_flat, MIDDLE, MIDDLE));
    assert_false(has_water_at(collared, 0, 0));
    for (int column = MIDDLE; column < SIDE; column += 8)
        assert_false(has_water_at(terraces, column + 4, MIDDLE));
}

enum { PICTURE = 64 };

/* Red ground, in clear air and with no waves. */
static Scene *scene_of(HeightFunction *height, const char *camera, const char *appearance) {
    Terrain terrain = terrain_of(SIDE, SIDE, CELL, CELL, height);
    terrain.is_surveyed = true;
    for (int i = 0; i < SIDE * SIDE; i++)
        terrain.voids_in_file += isnan(terrain.heights[i]) != 0;
    return scene_on(terrain,
                    "'image': {'width': %d, 'height': %d}, 'camera': {%s}, 'appearance': {'palette': [[0, '#ff0000']], "
                    "'detail': 0, 'haze': 0, 'sun': {'azimuth': 180}, %s}",
                    PICTURE, PICTURE, camera, appearance);
}

static Photo photo_of(HeightFunction *height, const char *camera, const char *appearance) {
    Scene *scene = scene_of(height, camera, appearance);
    const Photo photo = picture_of(scene, 0, tier_best(), 1);
    scene_delete(scene);
    return photo;
}

/* Red less blue. */
static int redness(const Photo *photo, int x, int y) {
    const uint8_t *pixel = photo->color + 3 * grid_index(x, y, PICTURE);
    return pixel[0] - pixel[2];
}

/* The terrain spans the middle half of the picture. */
#define FROM_ABOVE "'position': [1440, 33000, 1440], 'pitch': -90, 'fov_y': 10"

static void lakes_change_color_but_never_depth(void **state) {
    Photo wet = photo_of(basin, FROM_ABOVE, "'lakes': true"), dry = photo_of(basin, FROM_ABOVE, "'lakes': false");
    assert_true(redness(&wet, 32, 32) < 0 && redness(&dry, 32, 32) > 50);
    assert_int_equal(redness(&wet, 46, 32), redness(&dry, 46, 32));
    assert_memory_equal(wet.depth, dry.depth, sizeof(float) * PICTURE * PICTURE);
    picture_free(&wet);
    picture_free(&dry);
}

static void assert_island_in_even_sea(const Photo *photo) {
    const int open_sea = redness(photo, 0, 0);
    assert_true(open_sea < 0 && redness(photo, 32, 32) > 50);
    for (int y = 0; y < PICTURE; y++)
        for (int x = 0; x < PICTURE; x++)
            if (max_int(abs(x - 32), abs(y - 32)) > 13) assert_near(redness(photo, x, y), open_sea, 6);
}

static void a_sea_that_is_stored_as_zero_shows_no_edge(void **state) {
    static const char *const appearances[] = {"'water': 0", "'water': {'level': 0, 'sea': true}", "'lakes': true"};
    for (int i = 0; i < COUNT_OF(appearances); i++) {
        Photo photo = photo_of(island, FROM_ABOVE, appearances[i]);
        assert_island_in_even_sea(&photo);
        picture_free(&photo);
    }
}

static double island_in_void(int column, int row) {
    return from_middle(column, row) < 20 ? island(column, row) : (double)NAN;
}

static void a_sea_that_is_left_void_shows_no_edge(void **state) {
    Photo photo = photo_of(island_in_void, FROM_ABOVE, "'water': {'level': 0, 'sea': true}");
    assert_island_in_even_sea(&photo);
    picture_free(&photo);
}

static void the_sea_key_says_whether_water_has_an_end(void **state) {
    Photo endless = photo_of(basin, FROM_ABOVE, "'water': {'level': 510, 'sea': true}");
    Photo bounded = photo_of(island, FROM_ABOVE, "'water': {'level': 10, 'sea': false}");
    assert_near(endless.depth[0], 33000 - 510, 1);
    assert_false(bounded.depth[0] > 0 && bounded.depth[0] < 40000);
    picture_free(&endless);
    picture_free(&bounded);
}

/* A lake at 500 with a far bank, 120 high, whose crest is 2,100 from the south edge. */
static double lake_under_ridge(int column, int row) {
    return 500 + max_double(120 - 12.0 * abs(row - 26), 0) + 12.0 * max_int(row - 93, 0);
}

#define OVER_THE_LAKE "'position': [1440, 600, 300], 'pitch': 0, 'fov_y': 30"

static void a_ridge_is_mirrored_as_far_below_the_water_as_it_stands_above(void **state) {
    Photo photo = photo_of(lake_under_ridge, OVER_THE_LAKE, "'lakes': true");
    const int shore = (int)view_project(&photo.view, (Vec3){1440, 500, 1800}).y;
    const double mirrored_crest = view_project(&photo.view, (Vec3){1440, 380, 2100}).y;
    int y = shore + 2;
    const int of_ridge = redness(&photo, 32, y), of_sky = redness(&photo, 32, (int)mirrored_crest + 6);
    assert_true(of_ridge > 20 && of_sky < 0);
    while (redness(&photo, 32, y) > (of_ridge + of_sky) / 2)
        y++;
    assert_near(y, mirrored_crest, 2);
    picture_free(&photo);
}

static void every_tier_and_thread_count_gives_the_same_water(void **state) {
    Scene *scenes[] = {scene_of(lake_under_ridge, OVER_THE_LAKE, "'lakes': true"),
                       scene_on(terrain_of(SIDE, SIDE, CELL, CELL, island),
                                "'image': {'width': 64, 'height': 64}, 'appearance': {'water': 0}, "
                                "'camera': {'position': [1100, 90, -200], 'pitch': -10}")};
    for (int i = 0; i < COUNT_OF(scenes); i++) {
        Photo first = picture_of(scenes[i], 0, TIER_BASELINE, 1);
        for (Tier tier = TIER_BASELINE; tier <= tier_best(); tier++) {
            Photo other = picture_of(scenes[i], 0, tier, 3);
            assert_memory_equal(other.color, first.color, (size_t)3 * PICTURE * PICTURE);
            picture_free(&other);
        }
        picture_free(&first);
        scene_delete(scenes[i]);
    }
}

int run_water_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(level_ground_between_banks_is_water),
        cmocka_unit_test(other_level_ground_is_not),
        cmocka_unit_test(lakes_change_color_but_never_depth),
        cmocka_unit_test(a_sea_that_is_stored_as_zero_shows_no_edge),
        cmocka_unit_test(a_sea_that_is_left_void_shows_no_edge),
        cmocka_unit_test(the_sea_key_says_whether_water_has_an_end),
        cmocka_unit_test(a_ridge_is_mirrored_as_far_below_the_water_as_it_stands_above),
        cmocka_unit_test(every_tier_and_thread_count_gives_the_same_water),
    };
    return cmocka_run_group_tests_name("water", tests, NULL, NULL);
}
