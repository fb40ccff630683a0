#include "cli/scene_input.h"

#include "cli/console.h"

bool scene_open(Scene *scene, const char *path, const Options *options, Error *error) {
    const ScriptSource source = {
        .path = path, .overrides = options->overrides, .override_count = options->override_count};
    const bool ok = scene_load(scene, &source, options->render.threads, error);
    console_warn_of(&scene->notes);
    return ok;
}
