#include "core/paged/kept_failure.h"

#include "core/os/watch.h"

void kept_failure_init(KeptFailure *failure) {
    atomic_init(&failure->has_failed, false);
    monitor_init(&failure->monitor);
}

void kept_failure_free(KeptFailure *failure) {
    monitor_destroy(&failure->monitor);
}

bool kept_failure_try(KeptFailure *failure, PagedWork *read, void *context) {
    if (failure->has_failed) return false;      /* a flight could try a bad block a million times */
    const Watched before = watch_must_finish(); /* or one cancelled call would spoil the scene for all later ones */
    Error error;
    const bool ok = read(context, &error);
    watched_set(before);
    if (ok) return true;
    monitor_enter(&failure->monitor);
    if (!failure->has_failed) failure->error = error;
    failure->has_failed = true;
    monitor_leave(&failure->monitor);
    return false;
}

bool kept_failure_check(KeptFailure *failure, Error *error) {
    if (!failure->has_failed) return true;
    *error = failure->error;
    return false;
}
