/* The files that a run reads. Each command lists them here, and holds every output against them before it
 * writes the first. */
#pragma once

#include "core/os/file_set.h"
#include "core/scene.h"

/* A zeroed Inputs is empty. */
typedef struct {
    FileSet files;
} Inputs;

/* "-" is standard input. */
bool inputs_add(Inputs *inputs, const char *path, Error *error);

/* The files that a script names, with their side-cars. */
bool inputs_add_script(Inputs *inputs, const Script *script, Error *error);

/* The SCENE argument `path`, and all that loading it read. */
bool inputs_add_scene(Inputs *inputs, const char *path, const Scene *scene, Error *error);

/* The input that writing to `output` would reach, by any spelling or link, or NULL. */
const char *inputs_find(const Inputs *inputs, const char *output);

/* Fails, as bad usage, if there is one. */
bool inputs_check_output(const Inputs *inputs, const char *output, Error *error);

void inputs_free(Inputs *inputs);
