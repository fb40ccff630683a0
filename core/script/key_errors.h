/* The wording of mistakes in a script. Each function sets an input error that starts with the key's path,
 * and returns false. */
#pragma once

#include "core/base/error.h"
#include "core/script/keys.h"

#include <cjson/cJSON.h>

/* Where a value stands. Places chain up the call stack, so a path is only spelled out when it is needed.
 * NULL is the top of the script. */
typedef struct KeyPlace {
    const struct KeyPlace *parent;
    const char *name; /* NULL for an entry of a list */
    int index;
} KeyPlace;

typedef struct {
    char text[320]; /* such as "steps[2].walk" */
} KeyPath;
KeyPath key_path(const KeyPlace *place);

bool key_fail(const KeyPlace *place, Error *error, const char *format, ...) PRINTF_LIKE(3, 4);
bool key_fail_unknown(const KeyGroup *group, const KeyPlace *place, Error *error);
bool key_fail_type(const Key *key, const cJSON *json, const KeyPlace *place, Error *error);
bool key_fail_group(const KeyGroup *group, const cJSON *json, const KeyPlace *place, Error *error);
bool key_fail_range(const Key *key, double value, const KeyPlace *place, Error *error);
bool key_fail_choice(const Key *key, const char *word, const KeyPlace *place, Error *error);
bool key_fail_need(const Key *key, const KeyPlace *place, Error *error);
