#include "core/os/signals.h"

#include "core/base/numbers.h"
#include "core/os/leftovers.h"

#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

enum { GRACE_MS = 500 };

static atomic_int stop_signal;
static atomic_bool stop_is_deferred;
static sem_t stop_came;

static void remember(int number) {
    const int interrupted_errno = errno;
    atomic_store(&stop_signal, number);
    sem_post(&stop_came);
    errno = interrupted_errno;
}

void signals_ignore_write_failures(void) {
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

static void *watch(void *unused) {
    while (sem_wait(&stop_came) != 0)
        continue;
    if (stop_is_deferred) poll(NULL, 0, GRACE_MS);
    leftovers_clear();
    signals_honour_stop();
    return NULL;
}

bool signals_watch(Error *error) {
    sem_init(&stop_came, 0, 0);
    pthread_t watcher;
    const int failure = pthread_create(&watcher, NULL, watch, NULL);
    if (failure) return fail_system(error, "cannot start a thread: %s", strerror(failure));
    pthread_detach(watcher);

    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    const struct sigaction handling = {.sa_handler = remember, .sa_flags = SA_RESTART};
    for (int i = 0; i < COUNT_OF(numbers); i++) {
        struct sigaction current;
        sigaction(numbers[i], NULL, &current);
        if (current.sa_handler != SIG_IGN) sigaction(numbers[i], &handling, NULL); /* respects nohup */
    }
    return true;
}

void signals_defer_stop(void) {
    stop_is_deferred = true;
}

bool signals_stop_requested(void) {
    return atomic_load(&stop_signal) != 0;
}

void signals_honour_stop(void) {
    enum { SHELL_SIGNAL_BASE = 128 };
    const int number = atomic_load(&stop_signal);
    if (!number) return;
    signal(number, SIG_DFL);
    raise(number);
    _exit(SHELL_SIGNAL_BASE + number); /* a container's first process does not die of a signal */
}
