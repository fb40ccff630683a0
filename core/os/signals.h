/* Stopping tidily. A signal handler can only reach a global, so the program's one global is here. */
#pragma once

#include <stdbool.h>

/* Makes a closed pipe and a file size limit show as failed writes, instead of ending the process. */
void signals_ignore_write_failures(void);

/* From now on the first SIGINT, SIGTERM or SIGHUP only asks us to stop. A second one ends the process. */
void signals_defer_stop(void);

bool signals_stop_requested(void);

/* Ends the process by the signal that was deferred, if any, so that a shell sees what happened. */
void signals_honour_stop(void);
