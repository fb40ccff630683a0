/* What every function of overfly.h that can fail does first and last. */
#pragma once

#include "api/overfly.h"
#include "core/base/notes.h"
#include "core/os/thread_mode.h"
#include "core/os/watch.h"

/* Whom a call tells how it is going, and asks whether to go on. Each function may be NULL. */
typedef struct {
    overfly_progress_callback *on_progress;
    void *progress_context;
    bool (*is_cancelled)(void *context);
    void *cancel_context;
} Onlooker;

typedef struct {
    Error error;
    Notes notes;    /* call_end adds its warnings */
    Note *warnings; /* for the caller's log */
    int warning_count;
    ThreadMode callers_mode;
    Watched callers_watch; /* a callback may make calls of its own */
    Onlooker onlooker;
    Watch watch;
    bool is_watched;
} Call;

void call_begin(Call *call);

/* For the rest of the call. */
bool call_watch(Call *call, Onlooker onlooker);

/* Copies those notes that are warnings. Fails if memory runs out, or ran out for the notes. */
bool call_add_warnings(Call *call, const Notes *notes);

/* `log` may be NULL. */
overfly_status call_end(Call *call, bool ok, overfly_log *log);

/* Copies a struct that starts with struct_size, of whichever version the caller was built with, into `own`, which is
 * of this version. `given` may be NULL, for all defaults. */
bool call_take_struct(void *own, size_t own_size, const void *given, const char *name, Error *error);
