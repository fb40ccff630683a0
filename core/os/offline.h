/* Keeping a library off the network. */
#pragma once

#include "core/base/error.h"

/* Runs `work` on a thread that the kernel refuses sockets, as it does every thread started from it. Where the
 * kernel has no such filter, as under some emulators, the work runs without. */
bool run_offline(bool (*work)(void *context, Error *error), void *context, Error *error);
