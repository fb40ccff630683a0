#include "core/base/noise.h"
#include "core/base/portable_math.h"
#include "core/base/text.h"
#include "tests/unit/support.h"

static void trigonometry_agrees_with_libm(void **state) {
    uint64_t random = 1;
    for (int i = 0; i < 20000; i++) {
        const double angle = random_between(&random, -720, 720);
        assert_near(sin_degrees(angle), sin(angle * RADIANS_PER_DEGREE), 4e-15);
        assert_near(cos_degrees(angle), cos(angle * RADIANS_PER_DEGREE), 4e-15);
        const double x = random_between(&random, -9, 9), y = random_between(&random, -9, 9);
        assert_near(atan2_degrees(y, x), atan2(y, x) / RADIANS_PER_DEGREE, 2e-13);
    }
}

static void right_angles_are_exact(void **state) {
    static const double sines[] = {0, 1, 0, -1};
    for (int quarter = -4000; quarter <= 4000; quarter++) {
        assert_near(sin_degrees(90.0 * quarter), sines[quarter & 3], 0);
        assert_near(cos_degrees(90.0 * quarter), sines[(quarter + 1) & 3], 0);
    }
    assert_near(atan2_degrees(1, 0), 90, 0);
    assert_near(atan2_degrees(0, -1), 180, 0);
    assert_near(atan2_degrees(-2, 2), -45, 0);
}

static void exponentials_agree_with_libm(void **state) {
    uint64_t random = 2;
    for (int i = 0; i < 20000; i++) {
        const double x = random_between(&random, -30, 30);
        assert_near(portable_exp(x) / exp(x), 1, 1e-14);
        assert_near(portable_log(exp(x)), x, 2e-14);
    }
    assert_near(portable_pow(9, 0.5), 3, 1e-14);
}

static void printed_numbers_read_back_exactly(void **state) {
    uint64_t random = 3;
    for (int i = 0; i < 2000; i++) {
        const double value = random_between(&random, -1e7, 1e7);
        assert_near(strtod(text_of_number(value).text, NULL), value, 0);
    }
    assert_string_equal(text_of_number(0.1).text, "0.1");
    assert_string_equal(text_of_number(-0.0).text, "0");
}

static void a_grid_of_noise_has_the_values_of_its_places(void **state) {
    enum { FIRST = -40, COLUMNS = 69, SEED = 3 };
    const double scales[] = {0.43, 0.43 / 16, 1.7};
    for (int i = 0; i < COUNT_OF(scales); i++) {
        NoiseGrid grid = noise_grid_make(SEED, scales[i], FIRST, COLUMNS);
        for (int y = FIRST; y < -FIRST; y++) {
            float values[NOISE_GRID_COLUMNS];
            noise_grid_row(&grid, y, values);
            for (int x = 0; x < COLUMNS; x++)
                assert_true(values[x] == noise_gradient(SEED, (FIRST + x) * scales[i], y * scales[i], 0));
        }
    }
}

int run_math_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(trigonometry_agrees_with_libm),
        cmocka_unit_test(right_angles_are_exact),
        cmocka_unit_test(exponentials_agree_with_libm),
        cmocka_unit_test(printed_numbers_read_back_exactly),
        cmocka_unit_test(a_grid_of_noise_has_the_values_of_its_places),
    };
    return cmocka_run_group_tests_name("math", tests, NULL, NULL);
}
