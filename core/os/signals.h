/* Stopping tidily. A signal handler can only reach globals, so the program's only ones are here. */
#pragma once

#include "core/base/error.h"

/* Starts a thread that, on SIGINT, SIGTERM, SIGHUP or what Windows has for them, ends our children, removes our part
 * files and ends the process by that signal, whatever the other threads are doing. */
bool signals_watch(Error *error);

/* From now on that thread first waits half a second, for work that asks signals_stop_requested to wind up. */
void signals_defer_stop(void);

bool signals_stop_requested(void);

/* Ends the process by the signal that came, if any, so that a shell sees what happened. */
void signals_honour_stop(void);
