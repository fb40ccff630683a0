#include "core/os/signals.h"

#include "core/os/native.h"
#include "core/os/parts.h"
#include "core/os/system.h"

#include <errno.h>
#include <stdatomic.h>
#include <string.h>

#define GRACE 0.5 /* seconds */

static atomic_int stop_signal;
static atomic_bool stop_is_deferred;

static void remember(int number) {
    atomic_store(&stop_signal, number);
}

static void tidy_and_stop(void) {
    if (stop_is_deferred) system_sleep(GRACE);
    native_silence_errors(); /* what fails from here on is our own doing */
    native_end_children();
    parts_remove_all();
    signals_honour_stop();
}

bool signals_watch(Error *error) {
    return native_watch_signals(remember, tidy_and_stop) ||
           fail_system(error, "cannot start a thread: %s", strerror(errno));
}

void signals_defer_stop(void) {
    stop_is_deferred = true;
}

bool signals_stop_requested(void) {
    return atomic_load(&stop_signal) != 0;
}

void signals_honour_stop(void) {
    const int number = atomic_load(&stop_signal);
    if (number) native_end_by_signal(number);
}
