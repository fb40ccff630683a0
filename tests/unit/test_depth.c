/* Every shortcut gives the simple rasterizer's bits. */
#include "core/base/hash.h"
#include "raster/depth/sample_pattern.h"
#include "tests/unit/simple_rasterizer.h"
#include "tests/unit/support.h"

static double spikes(int column, int row) {
    return 40 * hash_lattice(5, column, row);
}

static double hills_with_voids(int column, int row) {
    return hash_lattice(9, column / 3, row / 2) < 0.1 ? NAN : hills(column, row);
}

/* Cameras of every awkward kind: skimming, buried, outside, rolled, zoomed, cut by near and far. */
static Scene *random_scene(uint64_t *random, bool is_curved) {
    HeightFunction *const shapes[] = {hills, hills, spikes, hills_with_voids, flat};
    const int largest = random_between(random, 0, 1) < 0.3 ? 12 : 150;
    const int columns = (int)random_between(random, 2, largest), rows = (int)random_between(random, 2, largest);
    const double cell_x = random_between(random, 1, 8), cell_z = random_between(random, 1, 8);
    Terrain terrain = terrain_of(columns, rows, cell_x, cell_z, shapes[(int)random_between(random, 0, 5)]);

    const double x = random_between(random, -0.3, 1.3) * terrain_width(&terrain);
    const double z = random_between(random, -0.3, 1.3) * terrain_length(&terrain);
    const double y = value_or(terrain_ground(&terrain, x, z), 30) + pow(10, random_between(random, -2, 3)) - 0.05;
    const double target_x = random_between(random, 0, terrain_width(&terrain));
    const double target_z = random_between(random, 0, terrain_length(&terrain));
    const double roll = random_between(random, 0, 1) < 0.5 ? 0 : random_between(random, -180, 180);
    const double fov_y =
        random_between(random, 0, 1) < 0.2 ? random_between(random, 0.05, 3) : random_between(random, 10, 179);
    const double near = pow(10, random_between(random, -3, 1.7));
    const double far = near + pow(10, random_between(random, 1.5, 5));
    const int width = (int)random_between(random, 1, 330), height = (int)random_between(random, 1, 230);
    if (is_curved) terrain.bend = pow(10, random_between(random, -7, -2.5));
    return scene_on(terrain,
                    "'image': {'width': %d, 'height': %d}, 'appearance': {'style': 'plain'}, 'camera': {'position': "
                    "[%f, %f, %f], 'look_at': [%f, 10, %f], 'roll': %f, 'fov_y': %f, 'near': %f, 'far': %f}",
                    width, height, x, y, z, target_x, target_z, roll, fov_y, near, far);
}

/* `expected` has a whole image for each sample. */
static void assert_pane_matches(DepthJob job, Region pane, const Kernels *kernels, const float *expected) {
    const View *view = job.view;
    const int samples = job.plane_count;
    Error error;
    float *q = memory_new(grid_size(pane.width, pane.height * samples), sizeof *q, &error);
    DepthPlane planes[MAX_SAMPLES];
    job.planes = planes;
    for (int i = 0; i < samples; i++)
        planes[i] = (DepthPlane){q + grid_size(pane.width, pane.height * i),
                                 pane.width,
                                 pane.height,
                                 pane.left,
                                 pane.top,
                                 sample_offset(samples, i)};
    kernels->draw_depth(&job);
    for (int i = 0; i < samples; i++)
        for (int y = 0; y < min_int(pane.height, view->height - pane.top); y++)
            for (int x = 0; x < min_int(pane.width, view->width - pane.left); x++)
                assert_near(planes[i].q[depth_index(&planes[i], x, y)],
                            expected[grid_index(pane.left + x, i * view->height + pane.top + y, view->width)], 0);
    free(q);
}

static void assert_panes_match(DepthJob job, PaneSize size, const Kernels *kernels, const float *expected) {
    for (int top = 0; top < job.view->height; top += size.rows)
        for (int left = 0; left < job.view->width; left += size.width)
            assert_pane_matches(job, (Region){left, top, size.width, size.rows}, kernels, expected);
}

static void every_tier_with_and_without_culling_matches_the_simple_rasterizer(void **state) {
    enum { FLAT_TRIALS = 300, TRIALS = FLAT_TRIALS + 72 };
    static const int sample_counts[] = {1, 4, 1, 4, 1, 8, 1, 4, 1, 4, 1, 16};
    uint64_t random = 11;
    int views_with_ground = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        Scene *scene = random_scene(&random, trial >= FLAT_TRIALS);
        const View view = view_make(&scene->flight.start, &scene->flight.lens, &scene->terrain);
        const int samples = sample_counts[trial % COUNT_OF(sample_counts)];
        Error error;
        float *expected = memory_new(grid_size(view.width, view.height * samples), sizeof(float), &error);
        for (int i = 0; i < samples; i++)
            simple_rasterize(&scene->terrain, &view, sample_offset(samples, i),
                             expected + grid_size(view.width, view.height * i));
        views_with_ground += expected[grid_index(view.width / 2, view.height / 2, view.width)] > 0;

        BoundsTree tree;
        assert_ok(bounds_tree_build(&tree, &scene->terrain, 2, &error), &error);
        DepthJob job = {.terrain = &scene->terrain, .tree = &tree, .view = &view, .plane_count = samples};
        const int rows = BLOCK_SIDE * (int)random_between(&random, 4, 40);
        const PaneSize panes = {BLOCK_SIDE * (16 + trial % 5 * 23), rows};
        for (int variant = 0; variant < 2 * ((int)tier_best() + 1); variant++) {
            job.no_culling = variant % 2;
            assert_panes_match(job, panes, tier_kernels((Tier)(variant / 2)), expected);
        }
        free(expected);
        bounds_tree_free(&tree);
        scene_delete(scene);
    }
    assert_true(views_with_ground > TRIALS / 2);
}

static void every_tier_and_thread_count_gives_the_same_frame(void **state) {
    enum { FLAT_TRIALS = 40 };
    uint64_t random = 12;
    for (int trial = 0; trial < FLAT_TRIALS + 8; trial++) {
        Scene *scene = random_scene(&random, trial >= FLAT_TRIALS);
        scene->script.image.samples = trial % 4 ? 1 : 4;
        Photo first = picture_of(scene, 0, TIER_BASELINE, 1);
        const size_t pixels = grid_size(first.view.width, first.view.height);
        Error error;
        float *expected = memory_new(pixels, sizeof(float), &error);
        simple_rasterize(&scene->terrain, &first.view, (SampleOffset){0}, expected);
        for (size_t i = 0; i < pixels; i++)
            expected[i] = 1 / expected[i];

        static const int thread_counts[] = {1, 2, 7};
        for (int variant = 0; variant < 3 * ((int)tier_best() + 1); variant++) {
            Photo other = picture_of(scene, 0, (Tier)(variant / 3), thread_counts[variant % 3]);
            assert_memory_equal(other.color, first.color, 3 * pixels);
            assert_memory_equal(other.depth, expected, pixels * sizeof(float));
            picture_free(&other);
        }
        free(expected);
        picture_free(&first);
        scene_delete(scene);
    }
}

int run_depth_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_tier_with_and_without_culling_matches_the_simple_rasterizer),
        cmocka_unit_test(every_tier_and_thread_count_gives_the_same_frame),
    };
    return cmocka_run_group_tests_name("depth", tests, NULL, NULL);
}
