/* The program's three streams are files in memory. With no pipe there is no SIGPIPE and no deadlock, and a file with
 * no name cannot be left behind. */
#include "core/os/converter.h"

#include "core/os/system.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { STREAM_COUNT = 3, PATIENCE_SECONDS = 300, MOST_INPUT = 1 << 30 };

static bool fail_to_run(const char *program, int reason, Error *error) {
    return fail_system(error, "cannot run %s: %s", program, strerror(reason));
}

static bool copy_input(FILE *input, int to, const char *program, Error *error) {
    char block[1 << 14];
    off_t copied = 0;
    for (size_t size; (size = fread(block, 1, sizeof block, input)) > 0; copied += (off_t)size) {
        if (copied >= MOST_INPUT) return fail_input(error, "a file for %s is limited to 1 GiB", program);
        errno = ENOSPC; /* what a short write means */
        if (pwrite(to, block, size, copied) != (ssize_t)size) return fail_to_run(program, errno, error);
    }
    return !ferror(input) || fail_to_run(program, errno, error);
}

/* Returns 0, or the reason. The child would inherit the signals that this thread blocks or the process ignores.
 * Like all our children it leads a group, so that Ctrl-C reaches only us, and it can be ended with its own. */
static int spawn(const char *const *arguments, const int streams[STREAM_COUNT], pid_t *id) {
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
    int reason = 0;
    for (int i = 0; !reason && i < STREAM_COUNT; i++)
        reason = posix_spawn_file_actions_adddup2(&actions, streams[i], i);
    if (!reason) reason = posix_spawn(id, arguments[0], &actions, &attributes, (char *const *)arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return reason;
}

/* If something else reaps the child, waitpid fails, and only once the child has ended. */
static bool await_exit(pid_t id, const char *program, Converted *result, Error *error) {
    enum { GLANCE_MS = 2 };
    int status = 0;
    for (const double start = system_seconds(); waitpid(id, &status, WNOHANG) == 0; poll(NULL, 0, GLANCE_MS)) {
        if (system_seconds() - start < PATIENCE_SECONDS) continue;
        kill(-id, SIGKILL);
        waitpid(id, NULL, 0);
        return fail_system(error, "%s did not finish in %d seconds", program, PATIENCE_SECONDS);
    }
    result->has_failed = status != 0;
    return true;
}

static void read_last_words(int log, Converted *result) {
    const off_t end = lseek(log, 0, SEEK_END), wanted = sizeof result->last_words - 1;
    char *text = result->last_words;
    ssize_t length = pread(log, text, (size_t)wanted, end > wanted ? end - wanted : 0);
    while (length > 0 && (unsigned char)text[length - 1] <= ' ')
        length--;
    for (ssize_t i = 0; i < length; i++)
        if ((unsigned char)text[i] < ' ') text[i] = ' ';
    text[length > 0 ? length : 0] = '\0';
}

static bool read_output(int from, const char *program, Bytes *output, Error *error) {
    const off_t size = lseek(from, 0, SEEK_END);
    if (size < 0) return fail_to_run(program, errno, error);
    uint8_t *data = memory_new((size_t)size + 1, 1, error);
    if (!data) return false;
    errno = EFBIG; /* what a short read means */
    if (pread(from, data, (size_t)size, 0) != size) {
        const int reason = errno;
        free(data);
        return fail_to_run(program, reason, error);
    }
    *output = (Bytes){data, (size_t)size};
    return true;
}

static bool run_on(const int streams[STREAM_COUNT], const char *const *arguments, FILE *input, Converted *result,
                   Error *error) {
    const char *program = arguments[0];
    if (!copy_input(input, streams[STDIN_FILENO], program, error)) return false;
    pid_t id = 0;
    const int reason = spawn(arguments, streams, &id);
    if (reason) return fail_to_run(program, reason, error);
    if (!await_exit(id, program, result, error)) return false;
    read_last_words(streams[STDERR_FILENO], result);
    return read_output(streams[STDOUT_FILENO], program, &result->output, error);
}

/* Descriptors are given out lowest first, so even if the process has closed its own streams, moving each to its
 * place in turn overwrites no later one. */
bool converter_run(const char *const *arguments, FILE *input, Converted *result, Error *error) {
    *result = (Converted){0};
    int streams[STREAM_COUNT], made = 0;
    while (made < STREAM_COUNT && (streams[made] = memfd_create("converter", MFD_CLOEXEC)) >= 0)
        made++;
    const bool ok = made == STREAM_COUNT ? run_on(streams, arguments, input, result, error)
                                         : fail_to_run(arguments[0], errno, error);
    while (made > 0)
        close(streams[--made]);
    return ok;
}
