/* Threads and locks. */
#pragma once

#include "core/base/error.h"

#include <pthread.h>

enum { MAX_THREADS = 1024 };

/* Returns 0, or an errno. */
int thread_start(pthread_t *thread, void *(*run)(void *context), void *context);

/* Runs `work` once on each of `count` threads, the caller's among them, and waits for them all.
 * If one cannot start, none does any work. */
bool threads_run(int count, void (*work)(void *context), void *context, Error *error);

/* A lock, and a way to wait for what it guards to change. */
typedef struct {
    pthread_mutex_t mutex;
    pthread_cond_t changed;
} Monitor;

void monitor_init(Monitor *monitor);
void monitor_destroy(Monitor *monitor);
void monitor_enter(Monitor *monitor);
void monitor_leave(Monitor *monitor);
void monitor_wait(Monitor *monitor); /* may wake for no reason */
void monitor_wait_at_most(Monitor *monitor, double seconds);
void monitor_wake_all(Monitor *monitor);
