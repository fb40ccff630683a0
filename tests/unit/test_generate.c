/* The built-in terrain. */
#include "core/base/hash.h"
#include "core/heightmap/generate.h"
#include "tests/unit/support.h"

static void it_keeps_the_bits_of_the_first_release(void **state) {
    static const struct {
        int seed, size;
        uint64_t hash;
    } released[] = {{1, 2, 0x03101da8102ea257u},           {5, 33, 0xda71aecb83a181cau},
                    {2147483647, 34, 0xc00968be11a18771u}, {7, 100, 0x49de21639a5f7981u},
                    {3, 257, 0x7cea9a993c6d5decu},         {1, 300, 0x9c0b2c6505397bf4u},
                    {42, 1500, 0x7a8f23599e9f6b44u}};
    for (int i = 0; i < COUNT_OF(released); i++) {
        const GenerateSpec spec = {.seed = released[i].seed, .size = released[i].size};
        Heightmap map;
        Error error;
        assert_ok(heightmap_generate(&spec, 1 + i % 4, &map, &error), &error);
        const size_t bytes = grid_size(spec.size, spec.size) * sizeof(float);
        assert_int_equal(hash_add_bytes(0, map.samples, bytes), released[i].hash);
        free(map.samples);
    }
}

int run_generate_tests(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(it_keeps_the_bits_of_the_first_release)};
    return cmocka_run_group_tests_name("generate", tests, NULL, NULL);
}
