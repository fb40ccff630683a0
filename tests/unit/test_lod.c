/* image.lod */
#include "core/base/noise.h"
#include "tests/unit/support.h"

enum { WIDTH = 160, HEIGHT = 120, SIDE = 1100 };

/* Smooth in the west and rough in the east, so that neighbouring patches differ in coarseness. */
static double mixed(int column, int row) {
    const double roughness = smoothstep(300, 900, column + 300.0 * noise_gradient(1, column / 90.0, row / 90.0, 0));
    return 90 * noise_fractal(2, column / 300.0, row / 300.0, 3) +
           6 * roughness * noise_fractal(3, column / 12.0, row / 12.0, 2);
}

static bool is_ground(const Photo *picture, int x, int y) {
    return isfinite(picture->depth[grid_index(clamp_int(x, 0, WIDTH - 1), clamp_int(y, 0, HEIGHT - 1), WIDTH)]);
}

/* An error of under a pixel can only change a pixel that is next to the silhouette. A crack would be elsewhere. */
static void assert_silhouettes_match(const Photo *exact, const Photo *coarse) {
    for (int y = 1; y < HEIGHT - 1; y++)
        for (int x = 1; x < WIDTH - 1; x++) {
            bool explained = false;
            for (int i = 0; i < 9; i++)
                explained |= is_ground(exact, x + i % 3 - 1, y + i / 3 - 1) == is_ground(coarse, x, y);
            assert_true(explained);
        }
}

static void coarse_geometry_has_no_cracks_keeps_silhouettes_and_is_deterministic(void **state) {
    uint64_t random = 41;
    Scene *scene = scene_on(terrain_of(SIDE, SIDE - 50, 1, 1, mixed),
                            "'image': {'width': %d, 'height': %d}, 'appearance': {'style': 'plain'}", WIDTH, HEIGHT);
    for (int trial = 0; trial < 12; trial++) {
        const double x = random_between(&random, -300, 1400), y = random_between(&random, 120, 150 * (trial + 1)),
                     z = random_between(&random, -300, 1400);
        scene->flight.start = (Pose){{x, y, z}, camera_facing((Vec3){550 - x, -y, 550 - z}, 0), .fov_y = 50};
        scene->flight.start.angles.roll = trial * 31;
        scene->script.image.lod = 0;
        Photo exact = picture_of(scene, 0, tier_best(), 2);
        scene->script.image.lod = 0.9;
        Photo coarse = picture_of(scene, 0, tier_best(), 1),
              again = picture_of(scene, 0, (Tier)(trial % ((int)tier_best() + 1)), 7);
        assert_memory_not_equal(exact.depth, coarse.depth, WIDTH * HEIGHT * sizeof(float));
        assert_memory_equal(coarse.depth, again.depth, WIDTH * HEIGHT * sizeof(float));
        assert_silhouettes_match(&exact, &coarse);
        picture_free(&exact);
        picture_free(&coarse);
        picture_free(&again);
    }
    scene_delete(scene);
}

static double ramp_with_hole(int column, int row) {
    return abs(column - 150) < 40 && abs(row - 150) < 40 ? NAN : 0.05 * column;
}

/* A plane is the same at every coarseness, so only a hem could cover any more of the sky. */
static void hems_show_neither_under_the_edge_nor_through_a_void(void **state) {
    Scene *scene = scene_on(terrain_of(330, 327, 1, 1, ramp_with_hole),
                            "'image': {'width': %d, 'height': %d}, 'appearance': {'style': 'plain'}", WIDTH, HEIGHT);
    for (int trial = 0; trial < 12; trial++) {
        const Angles angles = {trial * 31, -12 - 3 * trial, trial % 3 * 20};
        scene->flight.start =
            (Pose){vec3_advance((Vec3){165, 8, 163}, camera_basis(angles).look, -600), angles, .fov_y = 40};
        scene->script.image.lod = 0;
        Photo exact = picture_of(scene, 0, tier_best(), 1);
        scene->script.image.lod = trial % 2 ? 3 : 20;
        Photo coarse = picture_of(scene, 0, (Tier)(trial % ((int)tier_best() + 1)), 2);
        int differing = 0;
        for (int i = 0; i < WIDTH * HEIGHT; i++)
            differing += is_ground(&exact, i % WIDTH, i / WIDTH) != is_ground(&coarse, i % WIDTH, i / WIDTH);
        assert_in_range(differing, 0, 2); /* longer edges snap differently */
        picture_free(&exact);
        picture_free(&coarse);
    }
    scene_delete(scene);
}

static void no_height_is_farther_from_a_coarse_surface_than_its_error(void **state) {
    Terrain terrain = terrain_of(300, 270, 1, 1, hills);
    CoarseGrids coarse;
    Error error;
    assert_ok(coarse_grids_build(&coarse, &terrain, 2, &error), &error);
    assert_int_equal(coarse.count, 5);
    for (int k = 1; k < coarse.count; k++) {
        Terrain surface = coarse.grids[k].samples;
        surface.cell_x = surface.cell_z = 1 << k;
        for (int row = 0; row < terrain_length(&surface); row++)
            for (int column = 0; column < terrain_width(&surface); column++)
                assert_near(terrain_ground(&surface, column, terrain_length(&surface) - row),
                            terrain_height(&terrain, column, row),
                            coarse_error(&coarse, k, column / (PATCH_CELLS << k), row / (PATCH_CELLS << k)) + 1e-4);
    }
    coarse_grids_free(&coarse);
    terrain_free(&terrain);
}

int run_lod_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(coarse_geometry_has_no_cracks_keeps_silhouettes_and_is_deterministic),
        cmocka_unit_test(hems_show_neither_under_the_edge_nor_through_a_void),
        cmocka_unit_test(no_height_is_farther_from_a_coarse_surface_than_its_error),
    };
    return cmocka_run_group_tests_name("lod", tests, NULL, NULL);
}
