#include "core/os/thread.h"

#include "core/os/thread_mode.h"
#include "core/os/watch.h"

#include <assert.h>
#include <string.h>
#include <time.h>

int thread_start(pthread_t *thread, void *(*run)(void *context), void *context) {
    enum { STACK_BYTES = 8 << 20 }; /* Linux's usual; others give far less */
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    const int failure = pthread_create(thread, &attributes, run, context);
    pthread_attr_destroy(&attributes);
    return failure;
}

typedef struct {
    void (*work)(void *context);
    void *context;
    Watched watched;
    Monitor gate; /* held until every thread has started */
    bool all_started;
} Crew;

static void *join_crew(void *shared) {
    Crew *crew = shared;
    monitor_enter(&crew->gate);
    const bool go = crew->all_started;
    monitor_leave(&crew->gate);
    const ThreadMode before = thread_mode_standard();
    watched_set(crew->watched);
    if (go) crew->work(crew->context);
    thread_mode_restore(&before);
    return NULL;
}

bool threads_run(int count, void (*work)(void *context), void *context, Error *error) {
    assert(count <= MAX_THREADS);
    Crew crew = {.work = work, .context = context, .watched = watched_get()};
    pthread_t threads[MAX_THREADS];
    int started = 0, failure = 0;

    monitor_init(&crew.gate);
    monitor_enter(&crew.gate);
    while (started < count - 1 && (failure = thread_start(&threads[started], join_crew, &crew)) == 0)
        started++;
    crew.all_started = !failure;
    monitor_leave(&crew.gate);

    join_crew(&crew);
    for (int i = 0; i < started; i++)
        pthread_join(threads[i], NULL);
    monitor_destroy(&crew.gate);
    if (!failure) return true;
    return fail_system(error, "cannot start thread %d of %d: %s; try a lower --threads", started + 2, count,
                       strerror(failure));
}

void monitor_init(Monitor *monitor) {
    pthread_mutex_init(&monitor->mutex, NULL);
    pthread_cond_init(&monitor->changed, NULL);
}

void monitor_destroy(Monitor *monitor) {
    pthread_cond_destroy(&monitor->changed);
    pthread_mutex_destroy(&monitor->mutex);
}

/* A monitor is seldom held for as long as it takes to go to sleep and be woken. */
void monitor_enter(Monitor *monitor) {
    enum { TRIES_AWAKE = 100 };
    for (int i = 0; i < TRIES_AWAKE; i++)
        if (pthread_mutex_trylock(&monitor->mutex) == 0) return;
    pthread_mutex_lock(&monitor->mutex);
}

void monitor_leave(Monitor *monitor) {
    pthread_mutex_unlock(&monitor->mutex);
}

void monitor_wait(Monitor *monitor) {
    pthread_cond_wait(&monitor->changed, &monitor->mutex);
}

void monitor_wait_at_most(Monitor *monitor, double seconds) {
    enum { NANOSECONDS = 1000000000 };
    struct timespec end;
    clock_gettime(CLOCK_REALTIME, &end);
    const long long total = end.tv_nsec + (long long)(seconds * NANOSECONDS);
    end.tv_sec += (time_t)(total / NANOSECONDS);
    end.tv_nsec = (long)(total % NANOSECONDS);
    pthread_cond_timedwait(&monitor->changed, &monitor->mutex, &end);
}

void monitor_wake_all(Monitor *monitor) {
    pthread_cond_broadcast(&monitor->changed);
}
