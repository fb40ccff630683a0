#include "core/heightmap/generate.h"
#include "core/terrain/normals.h"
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

int run_terrain_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tilted_plane_has_its_exact_normal_everywhere),
        cmocka_unit_test(one_raised_sample_tilts_exactly_its_six_neighbours),
        cmocka_unit_test(normals_are_summed_cross_products_and_pack_closely),
        cmocka_unit_test(the_ground_follows_the_triangles),
        cmocka_unit_test(generated_terrain_drains_everywhere),
    };
    return cmocka_run_group_tests_name("terrain", tests, NULL, NULL);
}
