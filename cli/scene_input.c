#include "cli/scene_input.h"

#include "cli/console.h"
#include "cli/starter.h"
#include "core/base/path.h"
#include "core/base/text.h"
#include "core/heightmap/heightmap.h"
#include "core/os/file.h"

/* Where the name does not say, a script is whatever starts as JSON or as a comment. */
static bool is_terrain_file(const char *path) {
    if (heightmap_has_known_extension(path)) return true;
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

static bool load(Scene *scene, const ScriptSource *source, const Options *options, Error *error) {
    const bool ok = scene_load(scene, source, options->render.threads, error);
    console_warn_of(&scene->notes);
    return ok;
}

bool scene_open_starter(Scene *scene, const char *text, const Options *options, Error *error) {
    return load(scene, &(ScriptSource){.path = "", .text = text}, options, error);
}

static bool open_script(Scene *scene, const char *path, const Options *options, Error *error) {
    if (options->follow || options->seconds > 0)
        return fail_input(error, "--follow and --seconds are for a terrain file; in a script, write a step such as "
                                 "{\"follow\": \"hike.gpx\", \"seconds\": 20}");
    const ScriptSource source = {.path = path,
                                 .overrides = options->overrides,
                                 .override_count = options->override_count,
                                 .texture = options->texture};
    return load(scene, &source, options, error);
}

bool scene_open(Scene *scene, const char *path, const Options *options, Error *error) {
    *scene = (Scene){0};
    if (!is_terrain_file(path)) return open_script(scene, path, options, error);
    char *text = starter_script(path, options, error);
    const bool ok = text && scene_open_starter(scene, text, options, error);
    free(text);
    return ok;
}
