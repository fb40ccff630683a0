/* Parts of a script, each from JSON of its own. Errors name the key. What the results point to lives in `arena`. */
#pragma once

#include "core/script/script.h"

bool script_read_camera(const char *json, CameraSpec *camera, Arena *arena, Error *error);
bool script_read_change(const char *json, AppearanceChange *change, Arena *arena, Error *error);
