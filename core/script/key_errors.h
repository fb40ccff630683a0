/* The wording of mistakes in a script. Each function sets an input error that starts with the key's path,
 * and returns false. */
#pragma once

#include "core/base/key_place.h"
#include "core/script/keys.h"

#include <cjson/cJSON.h>

bool key_fail_unknown(const KeyGroup *group, const KeyPlace *place, Error *error);
bool key_fail_type(const Key *key, const cJSON *json, const KeyPlace *place, Error *error);
bool key_fail_group(const KeyGroup *group, const cJSON *json, const KeyPlace *place, Error *error);
bool key_fail_range(const Key *key, double value, const KeyPlace *place, Error *error);
bool key_fail_choice(const Key *key, const char *word, const KeyPlace *place, Error *error);
bool key_fail_need(const Key *key, const KeyPlace *place, Error *error);
