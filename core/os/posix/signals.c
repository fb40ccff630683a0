#include "core/base/numbers.h"
#include "core/os/native.h"
#include "core/os/posix/kernel.h"
#include "core/os/thread.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

static void (*note_stop)(int number);
static void (*act_on_stop)(void);
static int wake[2]; /* a pipe, which a handler may write to */

static void handle(int number) {
    const int interrupted_errno = errno;
    note_stop(number);
    while (write(wake[1], "", 1) < 0 && errno == EINTR)
        continue;
    errno = interrupted_errno;
}

static void *watch(void *unused) {
    for (char byte; read(wake[0], &byte, 1) < 0 && errno == EINTR;)
        continue;
    act_on_stop();
    return NULL;
}

bool native_watch_signals(void (*note)(int number), void (*act)(void)) {
    note_stop = note;
    act_on_stop = act;
    pthread_t watcher;
    if (!pipe_open(wake) || (errno = thread_start(&watcher, watch, NULL))) return false;
    pthread_detach(watcher);

    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    const struct sigaction handling = {.sa_handler = handle, .sa_flags = SA_RESTART};
    for (int i = 0; i < COUNT_OF(numbers); i++) {
        struct sigaction current;
        sigaction(numbers[i], NULL, &current);
        if (current.sa_handler != SIG_IGN) sigaction(numbers[i], &handling, NULL); /* respects nohup */
    }
    return true;
}

void native_silence_errors(void) {
    const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    if (nowhere >= 0) dup2(nowhere, STDERR_FILENO);
}

void native_end_by_signal(int number) {
    enum { SHELL_SIGNAL_BASE = 128 };
    signal(number, SIG_DFL);
    raise(number);
    _exit(SHELL_SIGNAL_BASE + number); /* a container's first process does not die of a signal */
}
