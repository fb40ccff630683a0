/* Shared libraries that are loaded only when needed. */
#pragma once

#include "core/base/error.h"

/* It stays loaded until the process ends. NULL on failure, with the system's reason. */
void *library_open(const char *name, Error *error);

/* Stores the function's address in the function pointer at `function`. */
bool library_find(void *library, const char *name, void *function, Error *error);
