/* The SCENE argument: a script, "-" for standard input, or a terrain file. */
#pragma once

#include "cli/options.h"

/* Loads it with the command line's overrides, and prints its warnings. Call scene_free whatever the result. */
bool scene_open(Scene *scene, const char *path, const Options *options, Error *error);

/* The same for the text of a starter script, whose paths are from the working folder. */
bool scene_open_starter(Scene *scene, const char *text, const Options *options, Error *error);
