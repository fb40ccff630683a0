#include "core/os/signals.h"

#include "core/base/numbers.h"

#include <signal.h>
#include <stdatomic.h>

static atomic_int deferred_signal;

static void remember(int number) {
    atomic_store(&deferred_signal, number);
}

void signals_ignore_write_failures(void) {
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

void signals_defer_stop(void) {
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    const struct sigaction deferral = {.sa_handler = remember, .sa_flags = (int)(SA_RESETHAND | SA_RESTART)};
    for (int i = 0; i < COUNT_OF(numbers); i++) {
        struct sigaction current;
        sigaction(numbers[i], NULL, &current);
        if (current.sa_handler != SIG_IGN) sigaction(numbers[i], &deferral, NULL); /* respects nohup */
    }
}

bool signals_stop_requested(void) {
    return atomic_load(&deferred_signal) != 0;
}

void signals_honour_stop(void) {
    const int number = atomic_load(&deferred_signal);
    if (!number) return;
    signal(number, SIG_DFL);
    raise(number);
}
