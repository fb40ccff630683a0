#include "core/script/script_parts.h"

#include "core/json/json_text.h"
#include "core/script/key_reader.h"

#include <string.h>

static bool read_part(const char *name, const KeyGroup *group, const char *text, void *target, Arena *arena,
                      Error *error) {
    char *copy = arena_copy_text(arena, text, error);
    if (!copy) return false;
    cJSON *json = json_parse(copy, strlen(copy), 1, error);
    if (!json) return fail_within(error, "%s", name);
    const bool ok = keys_read(group, json, &(KeyPlace){.name = name}, "", target, arena, error);
    cJSON_Delete(json);
    return ok;
}

bool script_read_camera(const char *json, CameraSpec *camera, Arena *arena, Error *error) {
    *camera = (CameraSpec){0};
    return read_part("camera", key_find(&SCRIPT_KEYS, "camera")->group, json, camera, arena, error) &&
           script_settle_camera(camera, error);
}

bool script_read_change(const char *json, AppearanceChange *change, Arena *arena, Error *error) {
    *change = (AppearanceChange){0};
    return read_part("appearance", &APPEARANCE_CHANGE_KEYS, json, change, arena, error);
}
