#include "core/os/process.h"

#include "core/os/memory.h"
#include "core/os/posix/kernel.h"
#include "core/os/signals.h"
#include "core/os/stream.h"
#include "core/os/system.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ; // NOLINT(readability-redundant-declaration): not every system declares it

static bool is_set_in(const char *const *settings, const char *variable) {
    for (; settings && *settings; settings++)
        if (strncmp(*settings, variable, strcspn(*settings, "=") + 1) == 0) return true;
    return false;
}

static const char **environment_with(const char *const *settings, Error *error) {
    size_t count = 0, used = 0;
    while (environ[count])
        count++;
    for (size_t i = 0; settings && settings[i]; i++)
        count++;
    const char **variables = memory_new(count + 1, sizeof *variables, error);
    if (!variables) return NULL;
    for (char **variable = environ; *variable; variable++)
        if (!is_set_in(settings, *variable)) variables[used++] = *variable;
    while (settings && *settings)
        variables[used++] = *settings++;
    return variables;
}

/* In a group of its own, a child can be killed with its descendants, and Ctrl-C reaches only us. */
_Noreturn static void become(const char *const *arguments, const char **environment, const int streams[3]) {
    setpgid(0, 0);
    kernel_tie_to_parent();
    signal(SIGPIPE, SIG_DFL);
    for (int i = 2; i >= 0; i--) /* only the last may be in a standard stream's place already */
        dup2(streams[i], i);
    execve(arguments[0], (char *const *)arguments, (char *const *)environment);
    dprintf(STDERR_FILENO, "%s\n", strerror(errno));
    _exit(127);
}

static void close_once(int *descriptor) {
    if (*descriptor >= 0) close(*descriptor);
    *descriptor = -1;
}

bool process_start(Process *process, const char *const *arguments, const char *const *settings, Error *error) {
    const char **environment = environment_with(settings, error);
    FILE *log = environment ? stream_open_scratch(error) : NULL;
    if (!log) {
        free(environment);
        return false;
    }
    int in[2] = {-1, -1}, out[2] = {-1, -1};
    const bool ready = pipe_open(in) && pipe_open(out);
    const int id = ready ? fork() : -1, reason = errno;
    if (id == 0) become(arguments, environment, (int[]){in[0], out[1], fileno(log)});
    free(environment);
    close_once(&in[0]);
    close_once(&out[1]);
    if (id < 0) {
        close_once(&in[1]);
        close_once(&out[0]);
        fclose(log);
        return fail_system(error, "cannot start %s: %s", arguments[0], strerror(reason));
    }
    setpgid(id, id); /* whichever of the two runs first */
    fcntl(in[1], F_SETFL, O_NONBLOCK);
    kernel_widen_pipe(in[1]); /* fewer, larger steps for whole frames */
    *process = (Process){.id = id, .input = in[1], .output = out[0], .log = log, .started = true};
    return true;
}

/* Leaves it unreaped, so that its number cannot pass to another process. */
static bool has_exited(const Process *process) {
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)process->id, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

/* Its descendants may hold a pipe open after it has gone, so its exit is watched for too. */
static Transfer await(const Process *process, int descriptor, short event, double patience) {
    enum { GLANCE_MS = 50 };
    for (const double start = system_seconds(); !signals_stop_requested();) {
        if (poll(&(struct pollfd){.fd = descriptor, .events = event}, 1, GLANCE_MS) > 0) return TRANSFER_DONE;
        if (has_exited(process) && poll(&(struct pollfd){.fd = descriptor, .events = event}, 1, 0) <= 0)
            return TRANSFER_CLOSED;
        if (system_seconds() - start > patience) return TRANSFER_TIMED_OUT;
    }
    return TRANSFER_STOPPED;
}

static Transfer transfer(const Process *process, short event, char *bytes, size_t size, double patience) {
    const int descriptor = event == POLLOUT ? process->input : process->output;
    while (size > 0) {
        const Transfer waited = await(process, descriptor, event, patience);
        if (waited != TRANSFER_DONE) return waited;
        const ssize_t moved = event == POLLOUT ? write(descriptor, bytes, size) : read(descriptor, bytes, size);
        if (moved < 0 && (errno == EAGAIN || errno == EINTR)) continue;
        if (moved <= 0) return TRANSFER_CLOSED;
        bytes += moved;
        size -= (size_t)moved;
    }
    return TRANSFER_DONE;
}

Transfer process_send(Process *process, const void *bytes, size_t size, double patience) {
    return transfer(process, POLLOUT, (char *)bytes, size, patience);
}

Transfer process_receive(Process *process, void *bytes, size_t size, double patience) {
    return transfer(process, POLLIN, bytes, size, patience);
}

static bool exits_within(const Process *process, double patience) {
    for (const double start = system_seconds(); !has_exited(process); poll(NULL, 0, 5))
        if (system_seconds() - start >= patience || (isinf(patience) && signals_stop_requested())) return false;
    return true;
}

bool process_finish(Process *process, double patience) {
    if (process->id == 0) return process->status == 0;
    close_once(&process->input);
    close_once(&process->output);
    if (!exits_within(process, patience)) {
        kill(-process->id, SIGTERM);
        exits_within(process, 1);
    }
    kill(-process->id, SIGKILL);
    int status = 0;
    waitpid(process->id, &status, 0);
    process->id = 0;
    process->status = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
    return process->status == 0;
}

void process_await_orphans(double patience) {
    const double start = system_seconds();
    for (int reaped; (reaped = waitpid(-1, NULL, WNOHANG)) >= 0 && system_seconds() - start < patience;)
        if (reaped == 0) poll(NULL, 0, 5);
}
