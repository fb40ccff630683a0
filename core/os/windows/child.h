/* Starting a program. */
#pragma once

#include "core/os/native.h"
#include "core/os/windows/handles.h"

/* Its standard streams are copies of these. It is ended when we end, however that happens. NULL sets errno. */
HANDLE child_start(const char *const *arguments, const HANDLE streams[STREAM_COUNT]);

/* Ends it, if it has not ended, closes it, and returns its exit status. */
int child_end(HANDLE *child);
