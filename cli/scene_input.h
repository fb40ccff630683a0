/* The SCENE argument. */
#pragma once

#include "cli/options.h"

/* Loads it with the command line's overrides, and prints its warnings. Call scene_free whatever the result.
 */
bool scene_open(Scene *scene, const char *path, const Options *options, Error *error);
