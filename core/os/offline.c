#include "core/os/offline.h"

#include "core/os/native.h"
#include "core/os/thread_mode.h"
#include "core/os/watch.h"

#include <string.h>

bool offline_for_proj(Error *error) {
    return native_set_variable("PROJ_NETWORK", "OFF") || fail_system(error, "out of memory");
}

typedef struct {
    bool (*work)(void *context, Error *error);
    void *context;
    Error *error;
    Watched watched;
    Cores cores;
    bool ok;
} OfflineJob;

static void *work_offline(void *shared) {
    native_forbid_sockets();
    OfflineJob *job = shared;
    native_restore_cores(&job->cores);
    const ThreadMode before = thread_mode_standard();
    watched_set(job->watched);
    job->ok = job->work(job->context, job->error);
    thread_mode_restore(&before);
    return NULL;
}

/* The thread starts on the core that the caller is about to leave idle. Otherwise it may queue for a busy one, for
 * longer than a page of terrain takes to read. */
bool run_offline(bool (*work)(void *context, Error *error), void *context, Error *error) {
    OfflineJob job = {work, context, error, watched_get(), native_keep_to_core(), false};
    pthread_t thread;
    const int failure = thread_start(&thread, work_offline, &job);
    native_restore_cores(&job.cores);
    if (failure) return fail_system(error, "cannot start a thread: %s", strerror(failure));
    pthread_join(thread, NULL);
    return job.ok;
}
