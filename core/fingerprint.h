/* A number that tells one scene from another. */
#pragma once

#include "core/scene.h"

/* Covers the script's values and the content of all that it loads. It leaves out file names, layout, comments
 * and keys at their defaults, so moving or tidying a script changes nothing. */
bool scene_fingerprint(const Scene *scene, int threads, uint64_t *fingerprint, Error *error);
