/* The script that `init` prints, and that a terrain file stands for. */
#pragma once

#include "core/os/path.h"

/* What the user gave. Files are from the working folder, and each may be left out. */
typedef struct {
    PathList terrain; /* with none, mountains are generated, */
    bool has_heights; /* unless the caller has heights of its own */
    PathList texture;
    const char *follow, *title;
    bool is_map;
    double seconds; /* 0 for the usual */
    const char *const *overrides;
    int override_count;
} StarterSpec;

#define OPENING_TURN 12.0 /* degrees */

typedef struct {
    const char *const *assignments; /* that suit the terrain */
    int count;
    double opening_seconds; /* of a slow orbit, which is put first once the overrides are in; or 0 */
} Advice;

/* The advice and the rest of the script give way to whatever the user gave that contradicts them. Release the text with
 * free(). */
char *starter_script(const StarterSpec *spec, const Advice *given, Error *error);

/* Whether a file or a folder holds terrain, and not a script. */
bool starter_takes_file(const char *path);
