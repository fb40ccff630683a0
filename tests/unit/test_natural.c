/* Values that the natural style must give. */
#include "core/base/portable_math.h"
#include "core/geo/sun_position.h"
#include "tests/unit/support.h"

/* One unit to a pixel, over terrain of 201 x 201, in one flat colour and with no haze. */
#define FROM_ABOVE \
    "'image': {'width': 201, 'height': 201}, 'camera': {'position': [100, 5000, 100], 'pitch': -90, " \
    "'fov_y': 2.303}, " \
    "'appearance': {'palette': [[0, '#808080']], 'detail': false, 'haze': 0, "

static const uint8_t *pixel_at(const Photo *picture, const uint8_t *image, int x, int y) {
    return image + 3 * grid_index(x, y, picture->view.width);
}

static int red_at(const Photo *picture, double x, double y) {
    return pixel_at(picture, picture->color, (int)(x + 0.5), (int)(y + 0.5))[0];
}

static Photo picture_of_new(Scene *scene) {
    const Photo picture = picture_of(scene, 0, tier_best(), 2);
    scene_delete(scene);
    return picture;
}

/* A round wall 20 high, so that it has a face toward every azimuth. */
static double tower(int column, int row) {
    return (column - 100) * (column - 100) + (row - 100) * (row - 100) <= 15 * 15 ? 20 : 0;
}

static void a_wall_casts_a_shadow_of_h_over_tan_e_away_from_the_sun(void **state) {
    static const int suns[][2] = {{0, 45}, {90, 20}, {180, 30}, {270, 25}, {315, 22}, {70, 35}, {200, 20}};
    for (int i = 0; i < COUNT_OF(suns); i++) {
        Photo picture =
            picture_of_new(scene_on(terrain_of(201, 201, 1, 1, tower),
                                    FROM_ABOVE "'sun': {'azimuth': %d, 'elevation': %d}}", suns[i][0], suns[i][1]));
        const double east = -sin_degrees(suns[i][0]), south = cos_degrees(suns[i][0]),
                     expected = 15 + 20 / tan_degrees(suns[i][1]);
        const int dark = red_at(&picture, 100 + east * (expected - 10), 100 + south * (expected - 10));
        const int lit = red_at(&picture, 100 + east * (expected + 10), 100 + south * (expected + 10));
        assert_true(lit > dark + 40);
        assert_near(red_at(&picture, 100 - east * (expected - 10), 100 - south * (expected - 10)), lit, 6);
        double tip = expected - 10;
        while (red_at(&picture, 100 + east * tip, 100 + south * tip) < (dark + lit) / 2)
            tip += 0.25;
        assert_near(tip, expected, 1.5);
        picture_free(&picture);
    }
}

static void shadows_can_be_turned_off(void **state) {
    Photo picture = picture_of_new(scene_on(terrain_of(201, 201, 1, 1, tower),
                                            FROM_ABOVE "'shadows': false, 'sun': {'azimuth': 90, 'elevation': 20}}"));
    assert_near(red_at(&picture, 60, 100), red_at(&picture, 140, 100), 2);
    picture_free(&picture);
}

static void the_sun_stands_where_almanacs_put_it(void **state) {
    /* The worked example of NREL's Solar Position Algorithm (Reda and Andreas): zenith 50.11162, azimuth 194.34024. */
    Moment moment;
    Error error;
    assert_ok(moment_parse("2003-10-17T12:30:30-07:00", &moment, &error), &error);
    const Pair sun = sun_position(moment.days, (Pair){-105.1786, 39.742476});
    assert_near(sun.x, 194.34024, 0.03);
    assert_near(sun.y, 90 - 50.11162, 0.03);
    assert_false(moment_parse("2023-02-29T12:00Z", &moment, &error));
    assert_false(moment_parse("2024-02-29T12:00", &moment, &error));
}

static double ramp(int column, int row) {
    return column / 4.0;
}

static void water_is_a_level_surface_that_darkens_with_depth(void **state) {
    Photo picture = picture_of_new(scene_on(terrain_of(201, 201, 1, 1, ramp), FROM_ABOVE "'water': 30}"));
    assert_near(picture.depth[grid_index(60, 100, 201)], 4970, 0.01);
    assert_near(picture.depth[grid_index(160, 100, 201)], 4960, 0.2);
    assert_memory_equal(pixel_at(&picture, picture.normal, 60, 100), ((uint8_t[]){128, 255, 128}), 3);
    assert_memory_equal(pixel_at(&picture, picture.normal, 160, 100), ((uint8_t[]){97, 251, 128}), 3);
    assert_true(pixel_at(&picture, picture.color, 30, 100)[1] + 15 < pixel_at(&picture, picture.color, 115, 100)[1]);
    picture_free(&picture);
}

static void contours_lie_at_their_heights(void **state) {
    Photo picture = picture_of_new(
        scene_on(terrain_of(201, 201, 1, 1, ramp), FROM_ABOVE "'contours': {'interval': 10, 'width': 8}}"));
    for (int x = 40; x <= 160; x += 40) {
        assert_true(red_at(&picture, x, 100) + 30 < red_at(&picture, x + 20, 100));
        assert_near(red_at(&picture, x + 4, 100), red_at(&picture, x + 20, 100), 3);
    }
    picture_free(&picture);
}

/* A plateau with a pit, whose far side a ray could reach by passing under the edge. */
static double plateau(int column, int row) {
    return abs(column - 20) < 8 && abs(row - 20) < 8 ? 0 : 30;
}

static void from_outside_the_underside_is_never_seen(void **state) {
    for (int side = 0; side < 8; side++) {
        const int yaw = side % 4 * 90;
        const bool is_block = side < 4;
        Photo picture = picture_of_new(scene_on(terrain_of(41, 41, 1, 1, plateau),
                                                "'image': {'width': 33, 'height': 33}, 'appearance': {'edge': '%s'}, "
                                                "'camera': {'position': [%f, 15, %f], 'yaw': %d}",
                                                is_block ? "block" : "fade", 20 - 70 * sin_degrees(yaw),
                                                20 - 70 * cos_degrees(yaw), yaw));
        const float depth = picture.depth[grid_index(16, 16, 33)];
        assert_true(is_block ? fabsf(depth - 50) < 1e-3f : isinf(depth));
        if (is_block) assert_near(pixel_at(&picture, picture.normal, 16, 16)[0], 127.5 - 127.5 * sin_degrees(yaw), 0.5);
        picture_free(&picture);
    }
}

static void detail_changes_color_but_never_depth(void **state) {
    Photo pictures[2];
    for (int i = 0; i < 2; i++)
        pictures[i] = picture_of_new(scene_on(
            terrain_of(99, 99, 9, 9, hills), "'image': {'width': 160, 'height': 90}, 'appearance': {'detail': %d}", i));
    assert_memory_equal(pictures[0].depth, pictures[1].depth, 160 * 90 * sizeof(float));
    assert_memory_equal(pictures[0].normal, pictures[1].normal, 160 * 90 * 3);
    assert_memory_not_equal(pictures[0].color, pictures[1].color, 160 * 90 * 3);
    picture_free(&pictures[0]);
    picture_free(&pictures[1]);
}

static void the_atlas_has_detail_on_land_and_water(void **state) {
    for (int water = -1000; water <= 1000; water += 2000) {
        Photo pictures[2];
        for (int i = 0; i < 2; i++)
            pictures[i] = picture_of_new(scene_on(
                terrain_of(99, 99, 30, 30, flat),
                "'image': {'width': 64, 'height': 64}, 'camera': {'position': [1500, 1200, 500], 'pitch': -50},"
                "'appearance': {'palette': 'atlas', 'water': %d, 'detail': %d}",
                water, i));
        assert_memory_not_equal(pictures[0].color, pictures[1].color, 64 * 64 * 3);
        picture_free(&pictures[0]);
        picture_free(&pictures[1]);
    }
}

static void detail_is_fixed_to_the_ground(void **state) {
    Photo pictures[2];
    for (int i = 0; i < 2; i++) /* 8 pixels apart */
        pictures[i] =
            picture_of_new(scene_on(terrain_of(99, 99, 30, 30, flat),
                                    "'image': {'width': 64, 'height': 64}, 'appearance': {'haze': 0}, 'camera': "
                                    "{'position': [%d, 640, 1500], 'pitch': -90, 'fov_y': 11.42118627}",
                                    1500 + 16 * i));
    int least = 255, most = 0;
    for (int y = 0; y < 64; y++)
        for (int x = 8; x < 56; x++) {
            assert_near(red_at(&pictures[0], x, y), red_at(&pictures[1], x - 8, y), 5);
            least = min_int(red_at(&pictures[0], x, y), least);
            most = max_int(red_at(&pictures[0], x, y), most);
        }
    assert_true(most - least > 30);
    picture_free(&pictures[0]);
    picture_free(&pictures[1]);
}

static void every_tier_and_thread_count_gives_the_same_natural_frame(void **state) {
    static const int samples[] = {1, 4, 8, 16};
    uint64_t random = 31;
    for (int trial = 0; trial < 16; trial++) {
        const double x = random_between(&random, -600, 1500), y = random_between(&random, -20, 500),
                     z = random_between(&random, -600, 1500);
        Scene *scene = scene_on(
            terrain_of(99, 77, 9, 9, hills),
            "'image': {'width': 131, 'height': 77, 'samples': %d}, 'camera': {'position': [%f, %f, %f], 'look_at': "
            "[450, 20, 350], 'roll': %d},"
            "'appearance': {'edge': '%s', 'water': %d, 'contours': 5, 'palette': '%s', 'sun': {'elevation': %d}}",
            samples[trial % 4], x, y, z, trial * 50, trial % 3 ? "fade" : "block", trial * 2,
            trial % 2 ? "alpine" : "desert", trial * 4 - 3);
        Photo first = picture_of(scene, 0, TIER_BASELINE, 1);
        for (Tier tier = TIER_BASELINE; tier <= tier_best(); tier++) {
            Photo other = picture_of(scene, 0, tier, 2 + 2 * (int)tier);
            assert_memory_equal(other.color, first.color, 131 * 77 * 3);
            assert_memory_equal(other.normal, first.normal, 131 * 77 * 3);
            picture_free(&other);
        }
        picture_free(&first);
        scene_delete(scene);
    }
}

int run_natural_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wall_casts_a_shadow_of_h_over_tan_e_away_from_the_sun),
        cmocka_unit_test(shadows_can_be_turned_off),
        cmocka_unit_test(the_sun_stands_where_almanacs_put_it),
        cmocka_unit_test(water_is_a_level_surface_that_darkens_with_depth),
        cmocka_unit_test(contours_lie_at_their_heights),
        cmocka_unit_test(from_outside_the_underside_is_never_seen),
        cmocka_unit_test(detail_changes_color_but_never_depth),
        cmocka_unit_test(the_atlas_has_detail_on_land_and_water),
        cmocka_unit_test(detail_is_fixed_to_the_ground),
        cmocka_unit_test(every_tier_and_thread_count_gives_the_same_natural_frame),
    };
    return cmocka_run_group_tests_name("natural", tests, NULL, NULL);
}
