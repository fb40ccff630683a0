/* Naming the key that a message is about. */
#pragma once

#include "core/base/error.h"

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

/* Sets an input error that starts with the key's path, and returns false. */
bool key_fail(const KeyPlace *place, Error *error, const char *format, ...) PRINTF_LIKE(3, 4);
