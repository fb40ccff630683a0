/* Fills structs from JSON, as the table of keys directs. */
#pragma once

#include "core/base/key_place.h"
#include "core/os/memory.h"
#include "core/script/keys.h"

#include <cjson/cJSON.h>

/* Sets every member of `target` that `group` lists; null counts as left out. File names are taken relative
 * to `script_path`. What the members point to lives in `arena`. An error starts with the key's path from
 * `place`, which is NULL for a whole script. */
bool keys_read(const KeyGroup *group, const cJSON *json, const KeyPlace *place, const char *script_path, void *target,
               Arena *arena, Error *error);
