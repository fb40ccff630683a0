#include "tests/unit/support.h"

/* An argument, such as "*inset*", picks tests by name. */
int main(int argc, char **argv) {
    if (argc > 1) cmocka_set_test_filter(argv[1]);
    int failed = 0;
    failed += run_math_tests();
    failed += run_terrain_tests();
    failed += run_generate_tests();
    failed += run_flight_tests();
    failed += run_route_tests();
    failed += run_natural_tests();
    failed += run_air_tests();
    failed += run_ground_tests();
    failed += run_water_tests();
    failed += run_tile_tests();
    failed += run_overlay_tests();
    failed += run_lod_tests();
    failed += run_land_tests();
    failed += run_depth_tests();
    failed += run_api_tests();
    failed += run_picture_tests();
    failed += run_image_tests();
    failed += run_file_tests();
    return failed != 0;
}
