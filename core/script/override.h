/* --set: changes a script's JSON before its keys are read. */
#pragma once

#include "core/base/error.h"

#include <cjson/cJSON.h>

/* Applies "camera.fov_y=60" or "steps[0].walk=5" ("steps.0.walk" too). The value is JSON, or else a string.
 * Objects on the way are made if they are missing; a list grows by the index just past its end. */
bool override_apply(cJSON *script, const char *assignment, Error *error);
