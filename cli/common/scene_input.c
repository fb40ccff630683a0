#include "cli/common/scene_input.h"

#include "cli/common/console.h"
#include "cli/common/frames.h"

overfly_scene *scene_open(const char *path, const overfly_source *source, Error *error) {
    overfly_log *log = library_log(error);
    if (!log) return NULL;
    overfly_source with_path = *source;
    with_path.path = path;
    overfly_scene *scene;
    library_succeeded(overfly_open(&with_path, &scene, log), log, NULL, error);
    for (int i = 0; i < overfly_log_warning_count(log); i++)
        console_complain("warning: %s", overfly_log_warning(log, i));
    overfly_log_free(log);
    return scene;
}

void scene_tell_choices(const Scene *scene, bool quiet) {
    const char *choices = scene->starter.choices;
    if (choices && *choices && !quiet) console_complain("chose %s; \"overfly info\" says why", choices);
}
