/* The script that `init` prints, and that a terrain file stands for. */
#pragma once

#include "core/base/path.h"

/* What the user gave. Files are from the working folder, and each may be left out. */
typedef struct {
    PathList terrain; /* with none, mountains are generated, */
    bool has_heights; /* unless the caller has heights of its own */
    PathList texture;
    const char *follow;
    double seconds; /* 0 for the usual */
    const char *const *overrides;
    int override_count;
} StarterSpec;

/* `choices` are assignments that suit the terrain. They and the rest of the script are advice, which gives way to
 * whatever the user gave that contradicts it. Release the text with free(). */
char *starter_script(const StarterSpec *spec, const char *const *choices, int choice_count, Error *error);

/* Whether a file or a folder holds terrain, and not a script. */
bool starter_takes_file(const char *path);
