/* Keeping a library off the network. */
#pragma once

#include "core/base/error.h"

/* Overrides PROJ_NETWORK and proj.ini, so that PROJ chooses only among the datum shifts that it has. This sets the
 * process's environment: it is for a program to call before it starts a thread, and never for the library. */
bool offline_for_proj(Error *error);

/* Runs `work` on a thread that the kernel refuses sockets, as it does every thread started from it. Where the
 * kernel has no such filter, as on all but Linux and under some emulators, the work runs without. */
bool run_offline(bool (*work)(void *context, Error *error), void *context, Error *error);
