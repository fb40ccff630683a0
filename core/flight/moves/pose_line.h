/* One line of a file of poses, in the form that `overfly poses` prints. */
#pragma once

#include "core/flight/moves/moves.h"

#include <cjson/cJSON.h>

/* A field of view that is left out is NaN. `path` is for warnings. */
bool pose_line_read(const Planning *planning, const cJSON *line, const char *path, ListedPose *listed);
