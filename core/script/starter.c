#include "core/script/starter.h"

#include "core/base/text.h"
#include "core/heightmap/heightmap.h"
#include "core/os/file.h"
#include "core/os/path.h"
#include "core/script/override.h"
#include "core/script/title.h"

// clang-format off
#define OPENING "{\"version\": 1, \"terrain\": {}, \"image\": {\"width\": 1280, \"height\": 720, \"fps\": 30}, "
/* Until a viewpoint is chosen, a long lens from high up frames the terrain. Clear air and a low sun show its relief. */
static const char ORBIT[] = OPENING
    "\"appearance\": {\"sun\": {\"azimuth\": 250, \"elevation\": 27}, \"haze\": 0.7, \"exposure\": 0.1},"
    "\"camera\": {\"yaw\": 0, \"pitch\": -30, \"fov_y\": 28},"
    "\"steps\": [{\"orbit\": 360, \"seconds\": 12}]}";
static const char CHASE[] = OPENING
    "\"appearance\": {\"sun\": {\"azimuth\": 250}}, \"camera\": {\"fov_y\": 56},"
    "\"steps\": [{\"seconds\": 20, \"ease\": \"in_out\", \"draw\": true}]}";
/* Lit from the north-west, as maps are. The camera comes once the terrain is known. */
static const char MAP[] = "{\"version\": 1, \"terrain\": {}, \"image\": {}, "
    "\"appearance\": {\"sun\": {\"azimuth\": 315, \"elevation\": 45}, \"haze\": 0},"
    "\"camera\": {\"projection\": \"orthographic\", \"yaw\": 0, \"pitch\": -90}, \"steps\": []}";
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

static bool add_list(cJSON *parent, const char *key, PathList files, Error *error) {
    if (files.count <= 1) return files.count == 0 || add_file(parent, key, files.names[0], error);
    cJSON *list = cJSON_CreateStringArray(files.names, files.count);
    if (cJSON_AddItemToObject(parent, key, list)) return true;
    cJSON_Delete(list);
    return fail_system(error, "out of memory");
}

/* The advice may have an entry there, for the track that is followed. */
static bool add_to_entry(cJSON *script, const char *list, const char *path, Error *error) {
    const cJSON *entries =
        cJSON_GetObjectItemCaseSensitive(cJSON_GetObjectItemCaseSensitive(script, "appearance"), list);
    return !entries || add_file(entries->child, "file", path, error);
}

static bool add_files(cJSON *script, const StarterSpec *spec, Error *error) {
    return add_to_entry(script, "tracks", spec->follow, error) && add_to_entry(script, "labels", spec->follow, error) &&
           add_list(cJSON_GetObjectItemCaseSensitive(script, "terrain"), "heightmap", spec->terrain, error) &&
           add_list(cJSON_GetObjectItemCaseSensitive(script, "appearance"), "texture", spec->texture, error) &&
           add_file(cJSON_GetObjectItemCaseSensitive(script, "steps")->child, "follow", spec->follow, error) &&
           (spec->terrain.count || spec->has_heights ||
            override_apply(script, "terrain.generate={\"seed\": 1, \"size\": 1025}", error));
}

static bool add_override(cJSON *script, cJSON *advice, const char *assignment, Error *error) {
    override_withdraw_advice(advice, assignment);
    return override_apply(script, assignment, error);
}

/* `advice` is a copy of the script as it was before the user had a say. */
static bool add_users_keys(cJSON *script, cJSON *advice, const StarterSpec *spec, Error *error) {
    if (!add_files(script, spec, error)) return false;
    char seconds[64];
    snprintf(seconds, sizeof seconds, "steps[0].seconds=%s", text_of_number(spec->seconds).text);
    if (spec->seconds != 0 && !add_override(script, advice, seconds, error)) return false;
    for (int i = 0; i < spec->override_count; i++)
        if (!add_override(script, advice, spec->overrides[i], error)) return false;
    override_displace_advice(script, advice);
    return true;
}

static char *print_script(const cJSON *script, Error *error) {
    char *text = cJSON_Print(script);
    if (!text) error_set(error, ERROR_SYSTEM, "out of memory");
    char *spaced = text ? with_spaces(text, error) : NULL;
    cJSON_free(text);
    return spaced;
}

static bool add_advice(cJSON *script, const Advice *advice, Error *error) {
    for (int i = 0; i < advice->count; i++)
        if (!override_apply(script, advice->assignments[i], error)) return false;
    return true;
}

static bool add_opening(cJSON *script, double seconds, Error *error) {
    cJSON *steps = cJSON_GetObjectItemCaseSensitive(script, "steps");
    if (seconds == 0 || !cJSON_IsArray(steps)) return true;
    char text[128];
    snprintf(text, sizeof text, "{\"orbit\": %g, \"seconds\": %g, \"ease\": \"out\"}", OPENING_TURN, seconds);
    cJSON *opening = cJSON_Parse(text);
    return (opening && cJSON_InsertItemInArray(steps, 0, opening)) || fail_system(error, "out of memory");
}

char *starter_script(const StarterSpec *spec, const Advice *given, Error *error) {
    if (spec->is_map && (spec->follow || spec->seconds > 0)) {
        error_set(error, ERROR_INPUT,
                  "--map is one frame, so it takes no --follow or --seconds; a track goes in appearance.tracks");
        return NULL;
    }
    cJSON *script = cJSON_Parse(spec->is_map ? MAP : spec->follow ? CHASE : ORBIT), *advice = NULL;
    const char *for_terrain = spec->terrain.count == 1 ? heightmap_starter_override(spec->terrain.names[0]) : NULL;
    const bool ok =
        (script || fail_system(error, "out of memory")) &&
        (!for_terrain || override_apply(script, for_terrain, error)) && add_advice(script, given, error) &&
        ((advice = cJSON_Duplicate(script, true)) || fail_system(error, "out of memory")) &&
        add_users_keys(script, advice, spec, error) && add_opening(script, given->opening_seconds, error) &&
        (!spec->title ||
         title_add(script, spec->title, given->opening_seconds > 0 ? given->opening_seconds : TITLE_SECONDS, error));
    char *text = ok ? print_script(script, error) : NULL;
    cJSON_Delete(advice);
    cJSON_Delete(script);
    return text;
}

/* Where the name does not say, a script is whatever starts as JSON or as a comment. */
bool starter_takes_file(const char *path) {
    if (heightmap_has_known_extension(path) || file_kind(path) == FILE_FOLDER) return true;
    Bytes start;
    Error unreadable; /* reading it as a script will say so */
    if (file_kind(path) != FILE_REGULAR || path_has_extension(path, ".json") ||
        !file_read_start(path, 256, &start, &unreadable))
        return false;
    const char *text = (const char *)start.data;
    const bool is_script =
        start.size == 0 || (text[0] && strchr("{/", text[strspn(text, "\xef\xbb\xbf\xff\xfe \t\r\n")]));
    free(start.data);
    return !is_script;
}
