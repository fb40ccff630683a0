/* Child processes, started without a shell, that do not outlive us. */
#pragma once

#include "core/os/path.h"

#include <stdio.h>

/* A zeroed Process is not running. */
typedef struct {
    bool started;
    Handle id;            /* 0 once ended */
    Handle input, output; /* our ends of its standard input and output */
    FILE *log;            /* its standard error */
    int status;           /* once ended: its exit status, or 128 and the number of the signal that ended it */
} Process;

/* The program that `name` stands for: itself if it has a folder, else the first on the PATH. */
bool program_find(const char *name, Path *path);

/* The file of this program. */
bool program_own_path(Path *path);

/* `arguments` starts with a path from program_find. `settings` are "NAME=value" to add to the environment,
 * and may be NULL. Both end with NULL. Call it from the main thread: the child is told to end when the caller
 * does. */
bool process_start(Process *process, const char *const *arguments, const char *const *settings, Error *error);

typedef enum { TRANSFER_DONE, TRANSFER_CLOSED, TRANSFER_TIMED_OUT, TRANSFER_STOPPED } Transfer;

/* These give up after `patience` seconds in which no byte moved, or on a deferred signal. */
Transfer process_send(Process *process, const void *bytes, size_t size, double patience);
Transfer process_receive(Process *process, void *bytes, size_t size, double patience);

/* Closes its input and waits for it to exit. After `patience` seconds, or on a deferred signal if that is
 * infinite, it is asked to end, and soon after that it is killed, with all that it started. Returns whether
 * it exited with 0. */
bool process_finish(Process *process, double patience);

/* The end of its standard error, on one line. */
void process_last_words(const Process *process, char *text, size_t size);

/* Finishes it with no patience, if that has not been done. */
void process_free(Process *process);

/* From now on, descendants whose parent has gone become our children. Once every Process is finished,
 * process_await_orphans waits for those to exit, so that none lingers even in the process table. */
void process_adopt_orphans(void);
void process_await_orphans(double patience);
