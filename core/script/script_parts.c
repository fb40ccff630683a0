#include "core/script/script_parts.h"

#include "core/base/numbers.h"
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

static bool change_water(AppearanceSpec *appearance, double level, Arena *arena, Error *error) {
    WaterSpec *water = arena_new(arena, 1, sizeof *water, error);
    if (!water) return false;
    *water = appearance->water ? *appearance->water : USUAL_WATER;
    water->level = level;
    appearance->water = water;
    return true;
}

static bool change_clouds(AppearanceSpec *appearance, double cover, Arena *arena, Error *error) {
    CloudSpec *clouds = arena_new(arena, 1, sizeof *clouds, error);
    if (!clouds) return false;
    *clouds = appearance->clouds ? *appearance->clouds : (CloudSpec){.base = NAN, .thickness = NAN, .seed = CLOUD_SEED};
    clouds->cover = cover;
    appearance->clouds = clouds;
    return true;
}

bool script_change_appearance(const char *json, AppearanceSpec *appearance, Arena *arena, Error *error) {
    AppearanceChange change = {0};
    if (!read_part("appearance", &APPEARANCE_CHANGE_KEYS, json, &change, arena, error)) return false;
    appearance->sun = (SunSpec){value_or(change.sun.azimuth, appearance->sun.azimuth),
                                value_or(change.sun.elevation, appearance->sun.elevation), change.sun.time};
    appearance->haze = value_or(change.haze, appearance->haze);
    appearance->mist = value_or(change.mist, appearance->mist);
    appearance->exposure = value_or(change.exposure, appearance->exposure);
    appearance->palette.snow_line = value_or(change.palette.snow_line, appearance->palette.snow_line);
    if (!isnan(change.clouds.cover) && !change_clouds(appearance, change.clouds.cover, arena, error)) return false;
    return isnan(change.water.level) || change_water(appearance, change.water.level, arena, error);
}
