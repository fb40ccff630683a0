#include "core/os/parallel.h"

#include "core/base/numbers.h"
#include "core/os/watch.h"

typedef struct {
    RangeJob *job;
    void *context;
    int count, grain;
    atomic_int next;
    atomic_bool was_cancelled;
} Loop;

static void take_runs(void *shared) {
    Loop *loop = shared;
    Error stopped;
    for (int first; (first = atomic_fetch_add(&loop->next, loop->grain)) < loop->count;) {
        if (!watch_share((double)first / loop->count, &stopped)) {
            loop->was_cancelled = true;
            return;
        }
        loop->job(loop->context, first, min_int(first + loop->grain, loop->count));
    }
}

bool parallel_for(int threads, int count, int grain, RangeJob *job, void *context, Error *error) {
    Loop loop = {.job = job, .context = context, .count = count, .grain = grain};
    if (!threads_run(min_int(threads, divide_up(count, grain)), take_runs, &loop, error)) return false;
    return !loop.was_cancelled || fail_stopped(error);
}
