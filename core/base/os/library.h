/* Shared libraries that are loaded only when needed, and a thread on which they cannot reach the network. */
#pragma once

#include "core/base/error.h"

/* It stays loaded until the process ends. NULL on failure, with the system's reason. */
void *library_open(const char *name, Error *error);

/* Stores the function's address in the function pointer at `function`. */
bool library_find(void *library, const char *name, void *function, Error *error);

/* Runs `work` on a thread that the kernel refuses sockets, as it does every thread started from it. Where the
 * kernel has no such filter, as under some emulators, the work runs without. */
bool run_offline(bool (*work)(void *context, Error *error), void *context, Error *error);
