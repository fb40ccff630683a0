/* The SCENE argument: a script, "-" for standard input, or a terrain file. */
#pragma once

#include "api/scene_handle.h"

/* Opens `path`, which may be NULL, with the rest of `source`, and prints its warnings. NULL on failure. */
overfly_scene *scene_open(const char *path, const overfly_source *source, Error *error);

/* Says on standard error what the starter chose, if the scene is a terrain file's. */
void scene_tell_choices(const Scene *scene, bool quiet);
