#include "core/os/watch.h"

#include "core/os/system.h"

#include <string.h>

#define REPORT_INTERVAL 0.1 /* seconds */

static _Thread_local Watched own;

Watched watched_get(void) {
    return own;
}

void watched_set(Watched watched) {
    own = watched;
}

Watched watch_must_finish(void) {
    const Watched before = own;
    own.must_finish = true;
    return before;
}

static void report(Watch *watch, const char *stage) {
    if (!stage && !watch->has_reported) return;
    watch->has_reported = stage != NULL;
    const WatchReport now = {stage, watch->share, system_seconds() - watch->began};
    if (!watch->report(watch->context, &now) && stage) watch->was_cancelled = true;
}

static void *keep_reporting(void *shared) {
    Watch *watch = shared;
    monitor_enter(&watch->monitor);
    while (watch->is_running) {
        monitor_wait_at_most(&watch->monitor, REPORT_INTERVAL);
        if (watch->is_running && !watch->was_cancelled) report(watch, watch->stage);
    }
    monitor_leave(&watch->monitor);
    return NULL;
}

bool watch_start(Watch *watch, Error *error) {
    monitor_init(&watch->monitor);
    watch->is_running = watch->report != NULL;
    const int failure = watch->report ? thread_start(&watch->reporter, keep_reporting, watch) : 0;
    if (failure) {
        monitor_destroy(&watch->monitor);
        return fail_system(error, "cannot start a thread: %s", strerror(failure));
    }
    own = (Watched){.watch = watch};
    return true;
}

void watch_stop(Watch *watch) {
    own = (Watched){0};
    monitor_enter(&watch->monitor);
    watch->is_running = false;
    report(watch, NULL);
    monitor_wake_all(&watch->monitor);
    monitor_leave(&watch->monitor);
    if (watch->report) pthread_join(watch->reporter, NULL);
    monitor_destroy(&watch->monitor);
}

static void set_stage(Watch *watch, const char *stage) {
    if (!watch->stage) watch->began = system_seconds();
    watch->share = SHARE_UNKNOWN;
    watch->stage = stage;
}

bool watch_go_on(Error *error) {
    const Watch *watch = own.watch;
    if (!watch || own.must_finish ||
        !(watch->was_cancelled || (watch->is_cancelled && watch->is_cancelled(watch->context))))
        return true;
    return fail_stopped(error);
}

void watch_stage(const char *stage) {
    own.is_in_stage = own.watch != NULL;
    if (own.watch) set_stage(own.watch, stage);
}

bool watch_share(double share, Error *error) {
    if (!own.is_in_stage) return true;
    if (share > own.watch->share) own.watch->share = share; /* threads are a little out of step */
    return watch_go_on(error);
}

bool watch_remark(const char *stage, Error *error) {
    if (!own.watch) return true;
    own.is_in_stage = false;
    set_stage(own.watch, stage);
    return watch_go_on(error);
}

void watch_rest(void) {
    Watch *watch = own.watch;
    if (!watch || !watch->stage) return;
    monitor_enter(&watch->monitor);
    watch->stage = NULL;
    report(watch, NULL);
    monitor_leave(&watch->monitor);
}
