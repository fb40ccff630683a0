/* --set: changes a script's JSON before its keys are read. */
#pragma once

#include "core/base/error.h"

#include <cjson/cJSON.h>

/* Applies "camera.fov_y=60" or "steps[0].walk=5" ("steps.0.walk" too). The value is JSON, or else a string.
 * Objects on the way are made if they are missing; a list grows by the index just past its end. A short
 * form on the way, such as a palette's name, is first spelled out as its object. */
bool override_apply(cJSON *script, const char *assignment, Error *error);

/* Whether the assignment sets the key at this path, or one that holds it, or one within it. */
bool override_touches(const char *assignment, const char *path);

/* `advice` holds the keys of a script that nobody asked for. Takes out the one that the assignment sets. */
void override_withdraw_advice(cJSON *advice, const char *assignment);

/* Takes each key of `advice` out of the script if another key beside it there contradicts it. */
void override_displace_advice(cJSON *script, const cJSON *advice);
