/* Telling a caller how long work is going, and letting it cancel. The work only leaves word of where it is, which costs
 * next to nothing. A thread of the watch's own passes that on at a steady pace, so even a step that cannot be divided
 * shows life.
 *
 * Like its locale, a thread's watch is its own, and goes to the threads that it starts. With none, nothing here does
 * anything. */
#pragma once

#include "core/os/thread.h"

#include <stdatomic.h>

#define SHARE_UNKNOWN (-1.0)

typedef struct {
    const char *stage; /* NULL once the wait is over */
    double share;      /* of the stage, 0..1, or SHARE_UNKNOWN */
    double seconds;    /* since the wait began */
} WatchReport;

/* Zero all but the first three. */
typedef struct {
    bool (*report)(void *context, const WatchReport *report); /* false cancels; may be NULL */
    bool (*is_cancelled)(void *context);                      /* asked by the work itself; may be NULL */
    void *context;

    _Atomic(const char *) stage;
    _Atomic double share, began;
    atomic_bool was_cancelled;

    Monitor monitor; /* held while reporting, and guards all below */
    pthread_t reporter;
    bool is_running, has_reported;
} Watch;

/* Makes it this thread's watch. Call watch_stop afterwards, unless this fails. */
bool watch_start(Watch *watch, Error *error);
void watch_stop(Watch *watch);

/* What a thread knows of its watch. */
typedef struct {
    Watch *watch;
    bool is_in_stage; /* its loops are the stage's */
    bool must_finish; /* its work could not be taken up again, so cancelling has to wait */
} Watched;

Watched watched_get(void);
void watched_set(Watched watched);

/* Sets must_finish, and returns what to set back. */
Watched watch_must_finish(void);

/* Begins a stage, such as "filling voids". The text must be static. */
void watch_stage(const char *stage);

/* Fails with ERROR_STOPPED if the work is cancelled. */
bool watch_go_on(Error *error);

/* The same, and says how much of the stage is done. Outside one, it does nothing. */
bool watch_share(double share, Error *error);

/* The same, and begins a stage of unknown length, whose loops tell nothing. Any thread may call it, as often as it
 * likes. */
bool watch_remark(const char *stage, Error *error);

/* The caller has something to show, so the wait is over until the next stage or remark. */
void watch_rest(void);
