/* Taking turns with other processes. */
#pragma once

#include "core/base/error.h"

/* Takes the lock that a file stands for, making the file if need be. Returns a handle for lock_release, or
 * -1: with no error set if `wait` is false and another process holds the lock. */
int lock_take(const char *path, bool wait, Error *error);
void lock_release(int handle);
