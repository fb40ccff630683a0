/* What the unit tests share. */
#pragma once

#include "api/scene_handle.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#include <cmocka.h>

#define assert_near(actual, expected, tolerance) check_near(actual, expected, tolerance, #actual, __FILE__, __LINE__)
#define assert_vec3_near(actual, expected, tolerance) assert_near(vec3_length(vec3_sub(actual, expected)), 0, tolerance)
void check_near(double actual, double expected, double tolerance, const char *what, const char *file, int line);

/* Fails the test with the message of `error`. */
#define assert_ok(call, error) check_ok(call, error, __FILE__, __LINE__)
void check_ok(bool ok, const Error *error, const char *file, int line);

/* A repeatable number from low to high. */
double random_between(uint64_t *state, double low, double high);

typedef double HeightFunction(int column, int row);
double flat(int column, int row);
double hills(int column, int row); /* 0 to 40, rough */

/* Release it with terrain_free, or hand it to scene_on. */
Terrain terrain_of(int columns, int rows, double cell_x, double cell_z, HeightFunction *height);

/* A scene from a script's keys other than "terrain", with ' for ". Takes over the terrain.
 * Release it with scene_delete. */
Scene *scene_on(Terrain terrain, const char *format, ...) PRINTF_LIKE(2, 3);
void scene_delete(Scene *scene);

typedef struct {
    View view;
    uint8_t *color, *normal;
    float *depth;
} Photo;

/* Every pass of one frame. Release it with picture_free. */
Photo picture_of(const Scene *scene, int frame, Tier tier, int threads);
void picture_free(Photo *picture);

/* Each test file's tests; they return how many failed. */
int run_math_tests(void);
int run_terrain_tests(void);
int run_generate_tests(void);
int run_flight_tests(void);
int run_route_tests(void);
int run_natural_tests(void);
int run_air_tests(void);
int run_ground_tests(void);
int run_water_tests(void);
int run_tile_tests(void);
int run_overlay_tests(void);
int run_lod_tests(void);
int run_land_tests(void);
int run_depth_tests(void);
int run_api_tests(void);
int run_picture_tests(void);
int run_image_tests(void);
int run_file_tests(void);
