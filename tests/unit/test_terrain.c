#include "core/heightmap/generate.h"
#include "core/terrain/normals.h"
#include "core/terrain/terrain_load.h"
#include "core/terrain/void_fill.h"
#include "tests/unit/support.h"

/* Rises 0.5 a unit to the east and 0.25 a unit to the north, on cells of 2 x 4. */
static double tilted_plane(int column, int row) {
    return column - row;
}

static double plane_with_voids(int column, int row) {
    return (column == 3 && row == 3) || (column == 0 && row == 5) ? NAN : tilted_plane(column, row);
}

static double one_raised_sample(int column, int row) {
    return column == 4 && row == 4 ? 3 : 0;
}

static Vec3 unpack(PackedNormal packed) {
    const double u = (int16_t)(packed & 0xffff) / 32767.0, v = (int16_t)(packed >> 16) / 32767.0;
    return vec3_normalize((Vec3){2 * u, 1 - u * u - v * v, 2 * v});
}

static void a_tilted_plane_has_its_exact_normal_everywhere(void **state) {
    const Vec3 expected = vec3_normalize((Vec3){-0.5, 1, -0.25});
    HeightFunction *const planes[] = {tilted_plane, plane_with_voids};
    for (int i = 0; i < COUNT_OF(planes); i++) {
        Terrain terrain = terrain_of(7, 9, 2, 4, planes[i]);
        for (int row = 0; row < terrain.rows; row++)
            for (int column = 0; column < terrain.columns; column++)
                if (!isnan(terrain_height(&terrain, column, row)))
                    assert_vec3_near(terrain_normal(&terrain, column, row), expected, 1e-15);
        terrain_free(&terrain);
    }
}

static void one_raised_sample_tilts_exactly_its_six_neighbours(void **state) {
    /* What the formula gives each neighbour, in units of the rise: it leans away from the raised sample. */
    static const double lean[3][3][2] = {
        {{-1, 1}, {1, 2}, {0, 0}}, {{-2, -1}, {0, 0}, {2, 1}}, {{0, 0}, {-1, -2}, {1, -1}}};
    Terrain terrain = terrain_of(9, 9, 2, 5, one_raised_sample);
    int tilted = 0;
    for (int row = 0; row < 9; row++)
        for (int column = 0; column < 9; column++) {
            Vec3 expected = {0, 6, 0};
            if (column >= 3 && column <= 5 && row >= 3 && row <= 5) {
                expected.x = lean[row - 3][column - 3][0] * 3 / 2;
                expected.z = lean[row - 3][column - 3][1] * 3 / 5;
            }
            const Vec3 normal = terrain_normal(&terrain, column, row);
            assert_vec3_near(normal, vec3_normalize(expected), 1e-15);
            tilted += normal.x != 0 || normal.z != 0;
        }
    assert_int_equal(tilted, 6);
    terrain_free(&terrain);
}

static double cliffs_with_voids(int column, int row) {
    return (column * 7 + row * 3) % 31 == 0 ? NAN : hills(column, row) * (column > 20 ? 400 : 1);
}

static void normals_are_summed_cross_products_and_pack_closely(void **state) {
    Terrain terrain = terrain_of(37, 21, 3, 2, cliffs_with_voids);
    Vec3 sums[21][37] = {{{0}}};
    static const int corners[2][3][2] = {{{0, 0}, {1, 0}, {1, 1}}, {{0, 0}, {1, 1}, {0, 1}}};
    for (int cell = 0; cell < 36 * 20; cell++)
        for (int half = 0; half < 2; half++) {
            Vec3 points[3], *sum[3];
            for (int i = 0; i < 3; i++) {
                const int column = cell % 36 + corners[half][i][0], row = cell / 36 + corners[half][i][1];
                points[i] = terrain_sample_point(&terrain, column, row);
                sum[i] = &sums[row][column];
            }
            const Vec3 face = vec3_cross(vec3_sub(points[1], points[0]), vec3_sub(points[2], points[0]));
            for (int i = 0; i < 3 && !isnan(face.x + face.z); i++)
                *sum[i] = vec3_add(*sum[i], face);
        }

    Error error;
    PackedNormal packed[21 * 37];
    assert_ok(terrain_pack_normals(&terrain, 2, packed, &error), &error);
    for (int row = 0; row < 21; row++)
        for (int column = 0; column < 37; column++) {
            const Vec3 expected = sums[row][column].y > 0 ? vec3_normalize(sums[row][column]) : (Vec3){0, 1, 0};
            assert_vec3_near(terrain_normal(&terrain, column, row), expected, 1e-12);
            assert_vec3_near(unpack(packed[row * 37 + column]), expected, 5e-5);
        }

    terrain_free(&terrain);
}

static void the_ground_follows_the_triangles(void **state) {
    Terrain terrain = terrain_of(9, 9, 2, 5, one_raised_sample);
    assert_near(terrain_ground(&terrain, 8, 20), 3, 0);
    assert_near(terrain_ground(&terrain, 9, 17.5), 1.5, 1e-12); /* on the diagonal to the south-east */
    assert_near(terrain_ground(&terrain, 9, 22.5), 0, 1e-12);   /* there is none to the north-east */
    assert_true(isnan(terrain_ground(&terrain, -0.1, 3)));
    terrain_free(&terrain);
}

static void generated_terrain_drains_everywhere(void **state) {
    for (int seed = 1; seed <= 3; seed++) {
        enum { SIZE = 257 };
        Heightmap map;
        Error error;
        assert_ok(heightmap_generate(&(GenerateSpec){seed, SIZE}, 2, &map, &error), &error);
        for (int row = 1; row < SIZE - 1; row++)
            for (int column = 1; column < SIZE - 1; column++) {
                float lowest = INFINITY;
                for (int i = 0; i < 9; i++)
                    lowest = min_float(lowest, map.samples[(row + i / 3 - 1) * SIZE + column + i % 3 - 1]);
                assert_true(lowest < map.samples[row * SIZE + column]);
            }
        free(map.samples);
    }
}

static bool is_in_hole(int column, int row) {
    return column >= 12 && column < 20 && row >= 10 && row < 17;
}

static bool is_in_bay(int column, int row) {
    return column < 3 && row >= 20 && row < 24;
}

enum { HOLE_SAMPLES = 8 * 7, BAY_SAMPLES = 3 * 4 };

static Terrain filled(HeightFunction *height, VoidRule rule) {
    Terrain terrain = terrain_of(32, 30, 1, 1, height);
    for (int at = 0; at < 32 * 30; at++)
        if (is_in_hole(at % 32, at / 32) || is_in_bay(at % 32, at / 32)) terrain.heights[at] = NAN;
    terrain.voids_in_file = HOLE_SAMPLES + BAY_SAMPLES;
    Error error;
    assert_ok(terrain_fill_voids(&terrain, rule, false, &error), &error);
    return terrain;
}

static double slope_without_corners(int column, int row) {
    const bool is_void = min_int(column, 64 - column) + min_int(row, 64 - row) < 14;
    return is_void ? NAN : 10 * column + hills(column, row) / 4;
}

static void a_fill_does_not_run_away_at_a_corner(void **state) {
    Terrain terrain = terrain_of(65, 65, 30, 30, slope_without_corners);
    terrain.min_height = 0;
    terrain.max_height = 650;
    for (int at = 0; at < 65 * 65; at++)
        terrain.voids_in_file += isnan(terrain.heights[at]) != 0;
    Error error;
    assert_ok(terrain_fill_voids(&terrain, VOIDS_FILL, true, &error), &error);
    for (int at = 0; at < 65 * 65; at++)
        assert_near(terrain.heights[at], 10 * (at % 65), 100);
    terrain_free(&terrain);
}

static void each_rule_fills_its_voids_and_leaves_known_ground_alone(void **state) {
    static const size_t counts[] = {
        [VOIDS_AUTO] = HOLE_SAMPLES, [VOIDS_OPEN] = 0, [VOIDS_FILL] = HOLE_SAMPLES + BAY_SAMPLES};
    for (int rule = 0; rule < COUNT_OF(counts); rule++) {
        Terrain terrain = filled(hills, (VoidRule)rule);
        assert_int_equal(terrain.voids_filled, counts[rule]);
        for (int at = 0; at < 32 * 30; at++) {
            const int column = at % 32, row = at / 32;
            const float height = terrain.heights[at];
            if (is_in_hole(column, row) ? rule == VOIDS_OPEN : is_in_bay(column, row) && rule != VOIDS_FILL)
                assert_true(isnan(height));
            else if (is_in_hole(column, row) || is_in_bay(column, row))
                assert_true(height >= terrain.min_height && height <= terrain.max_height);
            else
                assert_near(height, (float)hills(column, row), 0);
        }
        terrain_free(&terrain);
    }
}

static double bowl(int column, int row) {
    return tilted_plane(column, row) + (column - 15) * (column - 15) / 10.0;
}

static void a_fill_continues_smooth_ground(void **state) {
    HeightFunction *const grounds[] = {tilted_plane, bowl};
    for (int i = 0; i < COUNT_OF(grounds); i++) {
        Terrain terrain = filled(grounds[i], VOIDS_AUTO);
        for (int at = 0; at < 32 * 30; at++) /* a taut sheet over the bowl would be 0.9 out */
            if (is_in_hole(at % 32, at / 32)) assert_near(terrain.heights[at], grounds[i](at % 32, at / 32), 0.25);
        terrain_free(&terrain);
    }
}

/* Read-only memory, so that a write would crash. */
static const float HEIGHTS[3][4] = {{0.5f, 0.25f, 0.75f, 1}, {0, 0.5f, NAN, 0.5f}, {0.25f, 0.5f, 1, 0.125f}};

static Terrain from_array(int columns, const char *keys) {
    char text[256];
    snprintf(text, sizeof text, "{\"terrain\": {%s}}", keys);
    Script script;
    Terrain terrain;
    Error error;
    Notes notes = {0};
    assert_ok(script_load(&script, &(ScriptSource){.path = "", .text = text}, &error), &error);
    const HeightArray array = {(const float *)HEIGHTS, columns, 3, 4};
    assert_ok(terrain_load_array(&terrain, &script.terrain, &array, 2, &notes, &error), &error);
    notes_free(&notes);
    script_free(&script);
    return terrain;
}

static void an_array_is_borrowed_only_if_nothing_in_it_changes(void **state) {
    static const struct {
        const char *keys;
        int columns, columns_kept;
        double south_east;
        bool borrows;
    } cases[] = {
        {"\"voids\": \"open\", \"cell_size\": 30, \"origin\": [5, 6]", 4, 4, 0.125, true},
        {"", 4, 4, 0.125, false},
        {"\"voids\": \"open\"", 3, 3, 1, false},
        {"\"voids\": \"open\", \"exaggeration\": 2, \"height_scale\": 4", 4, 4, 1, false},
        {"\"voids\": \"open\", \"nodata\": 0.75", 4, 4, 0.125, false},
        {"\"voids\": \"open\", \"crop\": [0, 1, 2, 2]", 4, 2, 0.5, false},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Terrain terrain = from_array(cases[i].columns, cases[i].keys);
        assert_int_equal(terrain.heights == HEIGHTS[0], cases[i].borrows);
        assert_int_equal(terrain.columns, cases[i].columns_kept);
        assert_near(terrain_height(&terrain, terrain.columns - 1, terrain.rows - 1), cases[i].south_east, 0);
        terrain_free(&terrain);
    }
}

int run_terrain_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tilted_plane_has_its_exact_normal_everywhere),
        cmocka_unit_test(one_raised_sample_tilts_exactly_its_six_neighbours),
        cmocka_unit_test(normals_are_summed_cross_products_and_pack_closely),
        cmocka_unit_test(the_ground_follows_the_triangles),
        cmocka_unit_test(generated_terrain_drains_everywhere),
        cmocka_unit_test(a_fill_does_not_run_away_at_a_corner),
        cmocka_unit_test(each_rule_fills_its_voids_and_leaves_known_ground_alone),
        cmocka_unit_test(a_fill_continues_smooth_ground),
        cmocka_unit_test(an_array_is_borrowed_only_if_nothing_in_it_changes),
    };
    return cmocka_run_group_tests_name("terrain", tests, NULL, NULL);
}
