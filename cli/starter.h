/* The script that `init` prints, and that a terrain file on the command line stands for. */
#pragma once

#include "cli/options.h"

/* With the command line's overrides applied. `terrain` may be NULL, for generated terrain. Release it with free(). */
char *starter_script(const char *terrain, const Options *options, Error *error);
