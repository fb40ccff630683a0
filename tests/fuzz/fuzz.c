#include "tests/fuzz/fuzz.h"

#include <stdio.h>
#include <string.h>

char *text_of(const uint8_t *data, size_t size) {
    char *text = calloc(size + 1, 1);
    assert(text);
    return memcpy(text, data, size);
}

void write_input(const char *name, const uint8_t *data, size_t size) {
    remove(name); /* truncating it instead would flush it to disk */
    FILE *file = fopen(name, "wb");
    if (!file || fwrite(data, 1, size, file) != size || fclose(file) != 0) abort();
}

bool accepted(bool ok, const Error *error) {
    assert(ok || (error->kind == ERROR_INPUT && *error->message));
    return ok;
}

void fly(const Script *script) {
    float heights[] = {0, 10, 30, 5, 20, 90, 40, 0, 15, 50, 25, NAN};
    const Terrain terrain = {4, 3, 100, 150, heights, .max_height = 90, .exaggeration = 1};
    Flight flight;
    Notes notes = {0};
    Error error = {0};
    const bool planned = accepted(flight_plan(&flight, script, &terrain, &notes, &error), &error);
    for (int quarter = 0; planned && quarter <= 4; quarter++) {
        const Pose pose = flight_pose(&flight, (flight.frame_count - 1) * quarter / 4);
        assert(isfinite(vec3_length(pose.position) + pose.angles.yaw + pose.angles.pitch + pose.angles.roll));
        assert(flight.lens.projection == PERSPECTIVE && !pose.intrinsics ? pose.fov_y > 0 && pose.fov_y < 180
                                                                         : isfinite(pose.fov_y));
    }
    flight_free(&flight);
    notes_free(&notes);
}
