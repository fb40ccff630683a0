#include "core/os/parallel.h"

#include "core/base/numbers.h"
#include "core/os/thread.h"

#include <stdatomic.h>

typedef struct {
    RangeJob *job;
    void *context;
    int count, grain;
    atomic_int next;
} Loop;

static void take_runs(void *shared) {
    Loop *loop = shared;
    for (int first; (first = atomic_fetch_add(&loop->next, loop->grain)) < loop->count;)
        loop->job(loop->context, first, min_int(first + loop->grain, loop->count));
}

bool parallel_for(int threads, int count, int grain, RangeJob *job, void *context, Error *error) {
    Loop loop = {.job = job, .context = context, .count = count, .grain = grain};
    return threads_run(min_int(threads, divide_up(count, grain)), take_runs, &loop, error);
}
