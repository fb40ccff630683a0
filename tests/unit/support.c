#include "tests/unit/support.h"

#include "core/base/hash.h"
#include "core/base/noise.h"
#include "core/base/text.h"

void check_near(double actual, double expected, double tolerance, const char *what, const char *file, int line) {
    if (fabs(actual - expected) <= tolerance) return;
    print_error("%s is %.17g, not within %g of %.17g\n", what, actual, tolerance, expected);
    _fail(file, line);
}

void check_ok(bool ok, const Error *error, const char *file, int line) {
    if (ok) return;
    print_error("%s\n", error->message);
    _fail(file, line);
}

double random_between(uint64_t *state, double low, double high) {
    *state = hash_add(*state, 1);
    return lerp(low, high, (double)(*state >> 11) * 0x1p-53);
}

double flat(int column, int row) {
    return 0;
}

double hills(int column, int row) {
    return 20 + 18 * noise_fractal(7, column / 23.0, row / 23.0, 4) + hash_lattice(3, column, row);
}

static void *allocate(size_t count, size_t size) {
    Error error;
    void *block = memory_new(count, size, &error);
    if (!block) abort();
    return block;
}

Terrain terrain_of(int columns, int rows, double cell_x, double cell_z, HeightFunction *height) {
    Terrain terrain = {.columns = columns,
                       .rows = rows,
                       .cell_x = cell_x,
                       .cell_z = cell_z,
                       .exaggeration = 1,
                       .min_height = INFINITY,
                       .max_height = -INFINITY};
    terrain.heights = allocate(grid_size(columns, rows), sizeof(float));
    for (int row = 0; row < rows; row++)
        for (int column = 0; column < columns; column++) {
            const float value = (float)height(column, row);
            terrain.heights[grid_index(column, row, columns)] = value;
            terrain.min_height = min_float(value, terrain.min_height);
            terrain.max_height = max_float(value, terrain.max_height);
        }
    return terrain;
}

Scene *scene_on(Terrain terrain, const char *format, ...) {
    char keys[2048], text[sizeof keys + 32];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(keys, sizeof keys, format, arguments);
    va_end(arguments);
    snprintf(text, sizeof text, "{'terrain': {}, %s}", keys);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';

    Scene *scene = allocate(1, sizeof *scene);
    scene->terrain = terrain;
    Error error;
    assert_ok(script_load(&scene->script, &(ScriptSource){.path = "test.json", .text = text}, &error) &&
                  scenery_load(&scene->scenery, &scene->script, &scene->terrain, &scene->notes, &error) &&
                  flight_plan(&scene->flight, &scene->script, &scene->terrain, &scene->notes, &error),
              &error);
    return scene;
}

void scene_delete(Scene *scene) {
    scene_free(scene);
    free(scene);
}

Photo picture_of(const Scene *scene, int frame, Tier tier, int threads) {
    const Pose pose = flight_pose(&scene->flight, frame);
    const Lens *lens = &scene->flight.lens;
    const size_t pixels = grid_size(lens->width, lens->height);
    const Photo picture = {view_make(&pose, lens, &scene->terrain), allocate(pixels, 3), allocate(pixels, 3),
                           allocate(pixels, sizeof(float))};
    const overfly_images images = {sizeof images, .color = {picture.color, 0}, .depth = {picture.depth, 0},
                                   .normal = {picture.normal, 0}};
    overfly_scene handle = {.contents = *scene, .threads = threads}; /* the copy owns nothing */
    scene_handle_start(&handle, tier, (size_t)1 << 30);
    assert_int_equal(overfly_render(&handle, frame, NULL, &images, NULL), OVERFLY_OK);
    scene_handle_stop(&handle);
    return picture;
}

void picture_free(Photo *picture) {
    free(picture->color);
    free(picture->depth);
    free(picture->normal);
}
