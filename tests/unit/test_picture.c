/* What frames must show, worked out by hand. */
#include "core/base/portable_math.h"
#include "tests/unit/support.h"

#define PLAIN "'appearance': {'style': 'plain'}, "

static float centre_depth(const Photo *picture) {
    return picture->depth[grid_index(picture->view.width / 2, picture->view.height / 2, picture->view.width)];
}

static int count_ground(const Photo *picture) {
    int count = 0;
    for (size_t i = 0; i < grid_size(picture->view.width, picture->view.height); i++)
        count += isfinite(picture->depth[i]);
    return count;
}

/* A square ridge 20 cells from the middle. */
static double ring_ridge(int column, int row) {
    return max_int(abs(column - 50), abs(row - 50)) == 20 ? 10 : 0;
}

static void a_near_ridge_hides_a_far_one_from_all_four_sides(void **state) {
    for (int yaw = 0; yaw < 360; yaw += 90) {
        Scene *scene =
            scene_on(terrain_of(101, 101, 1, 1, ring_ridge),
                     PLAIN "'image': {'width': 65, 'height': 65}, 'camera': {'position': [%f, 5, %f], 'yaw': %d}",
                     50 - 45 * sin_degrees(yaw), 50 - 45 * cos_degrees(yaw), yaw);
        Photo picture = picture_of(scene, 0, tier_best(), 1);
        assert_near(centre_depth(&picture), 24.5, 1e-3); /* halfway up the near ridge; the far one is at 64.5 */
        picture_free(&picture);
        scene_delete(scene);
    }
}

/* Hills in a bowl so deep that a camera inside, not looking up, has ground in every pixel. */
static double bowl(int column, int row) {
    return max_int(abs(column - 60), abs(row - 60)) == 60 ? 1e4 : hills(column, row);
}

static void no_sky_shows_through_closed_terrain(void **state) {
    uint64_t random = 21;
    for (int trial = 0; trial < 60; trial++) {
        const Terrain terrain = terrain_of(121, 121, 4, 4, bowl);
        const double x = random_between(&random, 40, 440), z = random_between(&random, 40, 440);
        const double y = terrain_ground(&terrain, x, z) + pow(10, random_between(&random, -1, 2.5));
        const double yaw = random_between(&random, 0, 360), pitch = random_between(&random, -90, 0);
        Scene *scene = scene_on(terrain,
                                PLAIN "'image': {'width': 317, 'height': 203}, 'camera': {'position': [%f, %f, %f], "
                                      "'yaw': %f, 'pitch': %f, 'roll': %d, 'fov_y': 70, 'near': 0.001}",
                                x, y, z, yaw, pitch, trial * 37);
        Photo picture = picture_of(scene, 0, tier_best(), 2);
        assert_int_equal(count_ground(&picture), 317 * 203);
        picture_free(&picture);
        scene_delete(scene);
    }
}

static Scene *looking_down_on_flat_ground(const char *camera, int samples) {
    /* With a 90 degree lens from 8 up, one unit is one pixel. */
    return scene_on(terrain_of(5, 5, 1, 1, flat),
                    PLAIN
                    "'image': {'width': 16, 'height': 16, 'samples': %d}, 'camera': {'pitch': -90, 'fov_y': 90, %s}",
                    samples, camera);
}

static void samples_on_an_edge_belong_to_its_top_and_left(void **state) {
    Scene *scene = looking_down_on_flat_ground("'position': [2.5, 8, 1.5]", 1); /* corners on pixel centres */
    Photo picture = picture_of(scene, 0, tier_best(), 1);
    for (int y = 0; y < 16; y++)
        for (int x = 0; x < 16; x++)
            assert_int_equal(isfinite(picture.depth[y * 16 + x]), x >= 5 && x < 9 && y >= 5 && y < 9);
    picture_free(&picture);
    scene_delete(scene);
}

static void several_samples_give_the_rounded_mean(void **state) {
    static const int counts[] = {4, 8, 16};
    for (int i = 0; i < COUNT_OF(counts); i++) {
        Scene *scene = looking_down_on_flat_ground("'position': [2.75, 8, 2]", counts[i]);
        Photo picture = picture_of(scene, 0, tier_best(), 1);
        const uint8_t *row = picture.color + 3 * grid_index(0, 8, 16);
        assert_int_equal(row[15], 146); /* three quarters of pixel 5 */
        assert_int_equal(row[18], 195); /* 255 * (0.2 + 0.8 * sin 45) */
        assert_int_equal(row[27], 49);  /* a quarter of pixel 9 */
        picture_free(&picture);
        scene_delete(scene);
    }
}

static void near_far_and_back_faces_cut_the_ground(void **state) {
    static const struct {
        const char *camera;
        int pixels;
    } cases[] = {{"'position': [2, 8, 2], 'near': 8", 16},
                 {"'position': [2, 8, 2], 'far': 8", 16},
                 {"'position': [2, 8, 2], 'near': 8.001", 0},
                 {"'position': [2, 8, 2], 'far': 7.999", 0}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Scene *scene = looking_down_on_flat_ground(cases[i].camera, 1);
        Photo picture = picture_of(scene, 0, tier_best(), 1);
        assert_int_equal(count_ground(&picture), cases[i].pixels);
        picture_free(&picture);
        scene_delete(scene);
    }
    Scene *scene = scene_on(terrain_of(5, 5, 1, 1, flat), PLAIN "'camera': {'position': [2, -8, 2], 'pitch': 90}");
    Photo picture = picture_of(scene, 0, tier_best(), 1);
    assert_int_equal(count_ground(&picture), 0);
    picture_free(&picture);
    scene_delete(scene);
}

static double slope(int column, int row) {
    return 0.5 * column - 0.25 * row;
}

static void a_plane_has_one_grey_to_its_edges_and_the_camera_frames_it(void **state) {
    Scene *scene = scene_on(terrain_of(30, 20, 1, 1, slope), PLAIN "'image': {'width': 200, 'height': 120}");
    const Vec3 sun = {-0.5, sqrt(0.5), 0.5};
    const int grey = (int)round(255 * (0.2 + 0.8 * vec3_dot(vec3_normalize((Vec3){-0.5, 1, -0.25}), sun)));
    Photo picture = picture_of(scene, 0, tier_best(), 1);
    for (int i = 0; i < 200 * 120; i++) {
        const bool on_border = i < 200 || i >= 200 * 119 || i % 200 == 0 || i % 200 == 199;
        const int expected = isfinite(picture.depth[i]) && !on_border ? grey : 0;
        for (int channel = 0; channel < 3; channel++)
            assert_int_equal(picture.color[3 * i + channel], expected);
    }
    assert_true(count_ground(&picture) > 200 * 120 / 6);
    picture_free(&picture);
    scene_delete(scene);
}

int run_picture_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_near_ridge_hides_a_far_one_from_all_four_sides),
        cmocka_unit_test(no_sky_shows_through_closed_terrain),
        cmocka_unit_test(samples_on_an_edge_belong_to_its_top_and_left),
        cmocka_unit_test(several_samples_give_the_rounded_mean),
        cmocka_unit_test(near_far_and_back_faces_cut_the_ground),
        cmocka_unit_test(a_plane_has_one_grey_to_its_edges_and_the_camera_frames_it),
    };
    return cmocka_run_group_tests_name("picture", tests, NULL, NULL);
}
