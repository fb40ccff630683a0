#include "cli/starter.h"

#include "core/base/text.h"
#include "core/script/override.h"

// clang-format off
#define OPENING "{\"version\": 1, \"terrain\": {}, \"image\": {\"width\": 1280, \"height\": 720, \"fps\": 30}, "
/* A long lens from high up fills the picture with the terrain. Clear air and a low sun show its relief. */
static const char ORBIT[] = OPENING
    "\"appearance\": {\"sun\": {\"azimuth\": 250, \"elevation\": 22}, \"haze\": 0.6, \"exposure\": 0.3},"
    "\"camera\": {\"yaw\": 0, \"pitch\": -30, \"fov_y\": 28},"
    "\"steps\": [{\"orbit\": 360, \"seconds\": 12}]}";
static const char CHASE[] = OPENING
    "\"appearance\": {\"sun\": {\"azimuth\": 250}}, \"camera\": {\"fov_y\": 56},"
    "\"steps\": [{\"seconds\": 20, \"ease\": \"in_out\", \"draw\": true}]}";
// clang-format on

/* Two spaces in place of cJSON's tabs, and one after a colon. A tab within a string is escaped, so is not met. */
static char *with_spaces(const char *text, Error *error) {
    char *spaced = memory_new(2 * strlen(text) + 1, 1, error), *next = spaced;
    for (const char *c = text; spaced && *c; c++) {
        if (*c == '\t' && c[-1] != ':') *next++ = ' ';
        *next++ = (char)(*c == '\t' ? ' ' : *c);
    }
    return spaced;
}

/* Not through an override, which would read a name such as 2024 as a number. */
static bool add_file(cJSON *parent, const char *key, const char *path, Error *error) {
    return !path || cJSON_AddStringToObject(parent, key, path) || fail_system(error, "out of memory");
}

static bool fill_in(cJSON *script, const char *terrain, const Options *options, Error *error) {
    bool sun_has_time = false;
    for (int i = 0; i < options->override_count; i++)
        sun_has_time |= text_starts_with(options->overrides[i], "appearance.sun.time=");
    char seconds[64];
    snprintf(seconds, sizeof seconds, "steps[0].seconds=%s", text_of_number(options->seconds).text);
    bool ok = add_file(cJSON_GetObjectItemCaseSensitive(script, "terrain"), "heightmap", terrain, error) &&
              add_file(cJSON_GetObjectItemCaseSensitive(script, "appearance"), "texture", options->texture, error) &&
              add_file(cJSON_GetObjectItemCaseSensitive(script, "steps")->child, "follow", options->follow, error) &&
              (terrain || override_apply(script, "terrain.generate={\"seed\": 1, \"size\": 1025}", error)) &&
              (options->seconds == 0 || override_apply(script, seconds, error)) &&
              (!sun_has_time || override_apply(script, "appearance.sun={}", error));
    for (int i = 0; ok && i < options->override_count; i++)
        ok = override_apply(script, options->overrides[i], error);
    return ok;
}

char *starter_script(const char *terrain, const Options *options, Error *error) {
    cJSON *script = cJSON_Parse(options->follow ? CHASE : ORBIT);
    const bool ok = !script || fill_in(script, terrain, options, error);
    char *text = ok ? cJSON_Print(script) : NULL;
    if (ok && !text) error_set(error, ERROR_SYSTEM, "out of memory");
    char *spaced = text ? with_spaces(text, error) : NULL;
    cJSON_free(text);
    cJSON_Delete(script);
    return spaced;
}
