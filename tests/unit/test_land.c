/* The land: made-up country, and insets. */
#include "core/base/noise.h"
#include "raster/land/land.h"
#include "tests/unit/support.h"

enum { SIDE = 193, CELL = 30, WIDTH = 120, HEIGHT = 80, PIXELS = WIDTH * HEIGHT };
#define IMAGE "'image': {'width': 120, 'height': 80, 'samples': 1}"

static double rolling(int column, int row) {
    return 900 + 250 * noise_fractal(5, column / 40.0, row / 40.0, 4);
}

static double lone_peak(int column, int row) {
    const double east = (column - 96) / 20.0, south = (row - 96) / 20.0;
    return rolling(column, row) + 3000 * max_double(1 - sqrt(east * east + south * south), 0);
}

enum { MARGIN = 192, AROUND = SIDE + 2 * MARGIN };
typedef float Surroundings[AROUND][AROUND];

/* The terrain is in the middle of them. */
static Surroundings *surroundings_of(HeightFunction *height) {
    Terrain terrain = terrain_of(SIDE, SIDE, CELL, CELL, height);
    Surroundings *heights = test_malloc(sizeof *heights);
    TileCache cache;
    Land land;
    Error error;
    tile_cache_init(&cache, (size_t)64 << 20);
    assert_ok(land_make(&land, &(World){.terrain = &terrain, .metres_per_unit = 1}, &cache, 1, &error) &&
                  land_read(&(LandSource){.land = &land, .has_country = true}, LAND_HEIGHTS,
                            (LevelWindow){0, -MARGIN, -MARGIN, AROUND, AROUND}, heights, AROUND, &error),
              &error);
    tile_cache_free(&cache);
    land_free(&land);
    terrain_free(&terrain);
    return heights;
}

static bool is_real(int x, int y) {
    return min_int(x, y) >= MARGIN && max_int(x, y) < MARGIN + SIDE;
}

static void country_leaves_the_terrain_alone_meets_it_and_is_about_as_rough(void **state) {
    Surroundings *heights = surroundings_of(rolling);
    enum { MADE_UP, ACROSS_EDGE, REAL };
    double sums[3] = {0}, counts[3] = {0}, steepest[3] = {0};
    for (int y = 0; y < AROUND; y++)
        for (int x = 0; x < AROUND - 1; x++) {
            if (is_real(x, y)) assert_true((*heights)[y][x] == (float)rolling(x - MARGIN, y - MARGIN));
            const int kind = is_real(x, y) + is_real(x + 1, y);
            const double step = fabsf((*heights)[y][x + 1] - (*heights)[y][x]);
            sums[kind] += step;
            counts[kind]++;
            steepest[kind] = max_double(steepest[kind], step);
        }
    assert_near(sums[MADE_UP] / counts[MADE_UP] / (sums[REAL] / counts[REAL]), 1, 0.3);
    assert_true(steepest[ACROSS_EDGE] < steepest[REAL]);
    test_free(heights);
}

static void a_lone_peak_is_not_seen_twice(void **state) {
    Surroundings *heights = surroundings_of(lone_peak);
    for (int y = 0; y < AROUND; y++)
        for (int x = 0; x < AROUND; x++)
            assert_true(is_real(x, y) || (*heights)[y][x] < 2000);
    test_free(heights);
}

typedef struct {
    uint8_t color[PIXELS][3], classes[PIXELS];
    float depth[PIXELS];
} Sighting;

static void look(Sighting *seen, const Scene *scene, Tier tier, int threads, size_t memory) {
    const overfly_images images = {sizeof images, .color = {seen->color, 0}, .depth = {seen->depth, 0},
                                   .classes = {seen->classes, 0}};
    overfly_scene handle = {.contents = *scene, .threads = threads};
    scene_handle_start(&handle, tier, memory);
    assert_int_equal(overfly_render(&handle, 0, NULL, &images, NULL), OVERFLY_OK);
    scene_handle_stop(&handle);
}

static void country_has_no_crack_and_the_same_bits_however_it_is_drawn(void **state) {
    static Sighting seen, again;
    uint64_t random = 7;
    Scene *scene = scene_on(terrain_of(SIDE, SIDE, CELL, CELL, rolling), IMAGE);
    for (int trial = 0; trial < 4; trial++) {
        const Vec3 eye = {random_between(&random, -3000, 9000), 1500 << trial, random_between(&random, -3000, 9000)};
        scene->flight.start = (Pose){eye, {.yaw = random_between(&random, 0, 360), .pitch = -35}, .fov_y = 50};
        look(&seen, scene, tier_best(), 1, (size_t)1 << 30);
        look(&again, scene, (Tier)(trial % ((int)tier_best() + 1)), 3, 1);
        assert_memory_equal(&seen, &again, sizeof seen);
        assert_null(memchr(seen.classes, CLASS_SKY, PIXELS));
    }
    scene_delete(scene);
}

static void from_above_all_of_the_terrain_shows_and_only_the_rest_is_made_up(void **state) {
    static Sighting seen;
    Scene *scene = scene_on(terrain_of(SIDE, SIDE, CELL, CELL, rolling),
                            IMAGE ", 'camera': {'position': [2880, 12000, 2880], 'pitch': -90}");
    look(&seen, scene, tier_best(), 2, (size_t)1 << 30);
    int real = 0;
    for (int i = 0; i < PIXELS; i++) {
        assert_int_equal(seen.classes[i] == CLASS_MADE_UP, isinf(seen.depth[i]) != 0);
        real += seen.classes[i] != CLASS_MADE_UP;
    }
    assert_in_range(real, PIXELS / 8, PIXELS / 2);
    scene_delete(scene);
}

enum { INSET_HALVINGS = 3, INSET_CELLS = 16 << INSET_HALVINGS, INSET_CORNER = 24, RIDGE_CELLS = 8 };

static int from_rim(int column, int row) {
    return min_int(min_int(column, row), INSET_CELLS - max_int(column, row));
}

/* Ridges too narrow for the terrain's own cells, with sides at 45 degrees. They run north, and stop short of the rim.
 */
static double ridges(int column, int row) {
    return min_int(abs((column + RIDGE_CELLS / 2) % RIDGE_CELLS - RIDGE_CELLS / 2), from_rim(column, row));
}

static Scene *scene_with_inset(const char *camera) {
    Terrain terrain = terrain_of(65, 65, 1 << INSET_HALVINGS, 1 << INSET_HALVINGS, flat);
    Inset *inset = calloc(1, sizeof *inset);
    uint8_t *shares = malloc(grid_size(INSET_CELLS + 1, INSET_CELLS + 1));
    if (!inset || !shares) abort();
    for (int row = 0; row <= INSET_CELLS; row++)
        for (int column = 0; column <= INSET_CELLS; column++)
            shares[grid_index(column, row, INSET_CELLS + 1)] = from_rim(column, row) ? UINT8_MAX : 0;
    *inset = (Inset){INSET_HALVINGS, INSET_CORNER, INSET_CORNER,
                     terrain_of(INSET_CELLS + 1, INSET_CELLS + 1, 1, 1, ridges), shares};
    terrain.insets = inset;
    terrain.inset_count = 1;
    terrain.max_height = inset->grid.max_height;
    return scene_on(terrain, IMAGE ", 'appearance': {'style': 'plain'}, 'camera': %s", camera);
}

static void an_inset_is_drawn_with_its_own_heights_and_normals(void **state) {
    Scene *scene = scene_with_inset("{'position': [256, 50, 256], 'pitch': -90}");
    Photo picture = picture_of(scene, 0, tier_best(), 2);
    int facing_east = 0, facing_west = 0;
    for (int i = 0; i < PIXELS; i++) {
        const int x = i % WIDTH;
        const double east = (x + 0.5 - WIDTH / 2.0) * view_footprint(&picture.view, picture.depth[i], 1);
        assert_near(50 - picture.depth[i], terrain_ground(&scene->terrain, 256 + east, 256), 0.02);
        facing_east += picture.normal[3 * i] > 200;
        facing_west += picture.normal[3 * i] < 55;
    }
    assert_true(min_int(facing_east, facing_west) > PIXELS / 5);
    picture_free(&picture);
    scene_delete(scene);
}

static void no_crack_opens_around_an_inset(void **state) {
    uint64_t random = 3;
    Scene *scene = scene_with_inset("{'position': [256, 50, 256]}");
    for (int trial = 0; trial < 12; trial++) {
        const Vec3 eye = {random_between(&random, 180, 330), 8 + 5 * trial, random_between(&random, 180, 330)};
        scene->flight.start = (Pose){eye, {.yaw = random_between(&random, 0, 360), .pitch = -55}, .fov_y = 45};
        scene->script.image.lod = trial % 3;
        Photo picture = picture_of(scene, 0, tier_best(), 2);
        for (int i = 0; i < PIXELS; i++)
            assert_true(isfinite(picture.depth[i]));
        picture_free(&picture);
    }
    scene_delete(scene);
}

int run_land_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(country_leaves_the_terrain_alone_meets_it_and_is_about_as_rough),
        cmocka_unit_test(a_lone_peak_is_not_seen_twice),
        cmocka_unit_test(country_has_no_crack_and_the_same_bits_however_it_is_drawn),
        cmocka_unit_test(from_above_all_of_the_terrain_shows_and_only_the_rest_is_made_up),
        cmocka_unit_test(an_inset_is_drawn_with_its_own_heights_and_normals),
        cmocka_unit_test(no_crack_opens_around_an_inset),
    };
    return cmocka_run_group_tests_name("land", tests, NULL, NULL);
}
