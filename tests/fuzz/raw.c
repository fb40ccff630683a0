/* A RAW heightmap, as far as filling its voids. Three bytes choose its name and layout; the rest are the file. */
#include "tests/fuzz/fuzz.h"

#include <stdio.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size < 3) return 0;
    const unsigned choices = data[0];
    const char *name = choices & 1 ? "input.r32" : choices & 2 ? "input.r16" : "input.raw";
    char text[256], shape[32] = "null";
    if (choices & 4) snprintf(shape, sizeof shape, "[%d, %d]", data[1], data[2]);
    snprintf(text, sizeof text,
             "{\"terrain\": {\"heightmap\": \"%s\", \"nodata\": %s, \"voids\": \"%s\", \"raw\": {\"size\": %s, "
             "\"byte_order\": \"%s\", \"south_first\": %s}}}",
             name, choices & 8 ? "0" : "null", choices & 16 ? "fill" : "auto", shape, choices & 32 ? "big" : "little",
             choices & 64 ? "true" : "false");
    write_input(name, data + 3, size - 3);

    Scene scene;
    Error error = {0};
    const Terrain *terrain = &scene.terrain;
    if (accepted(scene_load(&scene, &(ScriptSource){.path = "", .text = text}, 1, &error), &error))
        for (size_t i = 0; i < grid_size(terrain->columns, terrain->rows); i++)
            assert(!(terrain->heights[i] < terrain->min_height || terrain->heights[i] > terrain->max_height));
    scene_free(&scene);
    return 0;
}
