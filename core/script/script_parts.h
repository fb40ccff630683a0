/* Parts of a script, each from JSON of its own. Errors name the key. What the results point to lives in `arena`. */
#pragma once

#include "core/script/script.h"

bool script_read_camera(const char *json, CameraSpec *camera, Arena *arena, Error *error);

/* Puts in the values that the JSON gives, of those that may change from frame to frame, and leaves the rest. */
bool script_change_appearance(const char *json, AppearanceSpec *appearance, Arena *arena, Error *error);
