#include "core/os/native.h"
#include "core/os/system.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>

extern char **environ; // NOLINT(readability-redundant-declaration): not every system declares it

/* Returns 0, or the reason. The child would inherit the signals that this thread blocks or the process ignores.
 * Like all our children it leads a group, so that Ctrl-C reaches only us, and it can be ended with its own. */
static int spawn(const char *const *arguments, FILE *streams[STREAM_COUNT], pid_t *id) {
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&actions);
    posix_spawnattr_init(&attributes);
    sigset_t signals;
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes, &signals);
    sigaddset(&signals, SIGCHLD);
    sigaddset(&signals, SIGPIPE);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETPGROUP);
    /* Descriptors are given out lowest first, so even if the process has closed its own streams, moving each to its
     * place in turn overwrites no later one. */
    int reason = 0;
    for (int i = 0; !reason && i < STREAM_COUNT; i++)
        reason = posix_spawn_file_actions_adddup2(&actions, fileno(streams[i]), i);
    if (!reason) reason = posix_spawn(id, arguments[0], &actions, &attributes, (char *const *)arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return reason;
}

bool native_run(const char *const *arguments, FILE *streams[STREAM_COUNT], double patience, bool *has_failed) {
    const double glance = 0.002;
    pid_t id = 0;
    errno = spawn(arguments, streams, &id);
    if (errno) return false;
    /* If something else reaps the child, waitpid fails, and only once the child has ended. */
    int status = 0;
    for (const double start = system_seconds(); waitpid(id, &status, WNOHANG) == 0; system_sleep(glance)) {
        if (system_seconds() - start < patience) continue;
        kill(-id, SIGKILL);
        waitpid(id, NULL, 0);
        errno = ETIMEDOUT;
        return false;
    }
    *has_failed = status != 0;
    return true;
}
