#include "cli/starter.h"

#include "core/base/text.h"
#include "core/script/override.h"

static const char STARTER[] = "{\"version\": 1, \"terrain\": {}, \"image\": {\"width\": 1280, \"height\": 720, \"fps\": 30},"
                              " \"appearance\": {},"
" \"camera\": {\"yaw\": 0, \"pitch\": -30, \"fov_y\": 28}, \"steps\": [{\"orbit\": 360, \"seconds\": 12}]}";

/* Two spaces in place of cJSON's tabs, and one after a colon. A tab within a string is escaped, so is not met. */
static char *with_spaces(const char *text, Error *error) {
    char *spaced = memory_new(2 * strlen(text) + 1, 1, error), *next = spaced;
    for (const char *c = text; spaced && *c; c++) {
        if (*c == '\t' && c[-1] != ':') *next++ = ' ';
        *next++ = (char)(*c == '\t' ? ' ' : *c);
    }
    return spaced;
}

char *starter_script(const char *terrain, const Options *options, Error *error) {
    cJSON *script = cJSON_Parse(STARTER), *ground = cJSON_GetObjectItemCaseSensitive(script, "terrain");
    bool ok = terrain ? cJSON_AddStringToObject(ground, "heightmap", terrain) || fail_system(error, "out of memory")
                      : (script || fail_system(error, "out of memory")) &&
                            override_apply(script, "terrain.generate={\"seed\": 1, \"size\": 1025}", error);
    /* From behind the camera's left shoulder, unless a time is to place it. */
    bool has_time = false;
    for (int i = 0; i < options->override_count; i++)
        has_time |= text_starts_with(options->overrides[i], "appearance.sun.time=");
    ok = ok && (has_time || override_apply(script, "appearance.sun.azimuth=250", error));
    for (int i = 0; ok && i < options->override_count; i++)
        ok = override_apply(script, options->overrides[i], error);
    char *text = ok ? cJSON_Print(script) : NULL;
    if (ok && !text) error_set(error, ERROR_SYSTEM, "out of memory");
    char *spaced = text ? with_spaces(text, error) : NULL;
    cJSON_free(text);
    cJSON_Delete(script);
    return spaced;
}
