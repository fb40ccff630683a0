#include "tests/unit/support.h"

int main(void) {
    const int failed = run_math_tests() + run_terrain_tests() + run_flight_tests() + run_route_tests() +
                       run_natural_tests() + run_lod_tests() + run_depth_tests() + run_picture_tests();
    return failed != 0;
}
