#include "core/os/process.h"

#include "core/os/signals.h"
#include "core/os/stream.h"
#include "core/os/system.h"
#include "core/os/windows/child.h"

#include <errno.h>
#include <math.h>
#include <stdatomic.h>
#include <string.h>
#include <wchar.h>

enum { GLANCE_MS = 50, PIPE_BYTES = 1 << 20 };

/* Only a pipe with a name can be waited on for a while. The child's end is an ordinary one. */
static bool open_pipe(bool is_to_child, HANDLE *ours, HANDLE *theirs) {
    static atomic_int count;
    wchar_t name[64];
    swprintf(name, sizeof name / sizeof *name, L"\\\\.\\pipe\\overfly-%d-%d", system_process_id(), ++count);
    const DWORD way = is_to_child ? PIPE_ACCESS_OUTBOUND : PIPE_ACCESS_INBOUND;
    *ours = CreateNamedPipeW(name, way | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
                             PIPE_REJECT_REMOTE_CLIENTS, 1, PIPE_BYTES, PIPE_BYTES, 0, NULL);
    const DWORD access = is_to_child ? GENERIC_READ : GENERIC_WRITE | FILE_READ_ATTRIBUTES;
    if (is_open(*ours)) *theirs = open_shared(name, access, OPEN_EXISTING, 0);
    return is_open(*theirs) || fail_as_windows_did();
}

bool process_start(Process *process, const char *const *arguments, const char *const *settings, Error *error) {
    if (settings) return fail_system(error, "cannot start %s with settings of its own on Windows", arguments[0]);
    Process child = {.started = true, .log = stream_open_scratch(error)};
    if (!child.log) return false;
    HANDLE streams[STREAM_COUNT] = {NULL, NULL, handle_of(_fileno(child.log))};
    if (open_pipe(true, &child.input, &streams[0]) && open_pipe(false, &child.output, &streams[1]))
        child.id = child_start(arguments, streams);
    close_once(&streams[0]);
    close_once(&streams[1]);
    if (child.id) {
        *process = child;
        return true;
    }
    error_set(error, ERROR_SYSTEM, "cannot start %s: %s", arguments[0], strerror(errno));
    close_once(&child.input);
    close_once(&child.output);
    fclose(child.log);
    return false;
}

/* Its descendants may hold a pipe open after it has gone, so its exit is watched for too. */
static Transfer await(const Process *process, HANDLE moved, double patience) {
    const HANDLE either[] = {moved, process->id};
    for (const double start = system_seconds(); !signals_stop_requested();) {
        const DWORD woken = WaitForMultipleObjects(2, either, FALSE, GLANCE_MS);
        if (woken != WAIT_TIMEOUT) return woken == WAIT_OBJECT_0 ? TRANSFER_DONE : TRANSFER_CLOSED;
        if (system_seconds() - start > patience) return TRANSFER_TIMED_OUT;
    }
    return TRANSFER_STOPPED;
}

static Transfer transfer(const Process *process, bool sends, char *bytes, size_t size, double patience) {
    HANDLE pipe = sends ? process->input : process->output;
    OVERLAPPED step = {.hEvent = CreateEventW(NULL, TRUE, FALSE, NULL)};
    Transfer result = step.hEvent ? TRANSFER_DONE : TRANSFER_CLOSED;
    for (DWORD moved = 0; result == TRANSFER_DONE && size > 0; bytes += moved, size -= moved) {
        const DWORD part = (DWORD)(size < PIPE_BYTES ? size : PIPE_BYTES);
        const bool is_done =
            sends ? WriteFile(pipe, bytes, part, NULL, &step) : ReadFile(pipe, bytes, part, NULL, &step);
        if (!is_done && GetLastError() != ERROR_IO_PENDING) {
            result = TRANSFER_CLOSED;
            break;
        }
        result = await(process, step.hEvent, patience);
        if (result != TRANSFER_DONE) CancelIo(pipe);
        if (!GetOverlappedResult(pipe, &step, &moved, TRUE) && result == TRANSFER_DONE) result = TRANSFER_CLOSED;
    }
    close_once(&step.hEvent);
    return result;
}

Transfer process_send(Process *process, const void *bytes, size_t size, double patience) {
    return transfer(process, true, (char *)bytes, size, patience);
}

Transfer process_receive(Process *process, void *bytes, size_t size, double patience) {
    return transfer(process, false, bytes, size, patience);
}

bool process_finish(Process *process, double patience) {
    if (!process->id) return process->status == 0;
    close_once(&process->input);
    close_once(&process->output);
    const double start = system_seconds();
    while (system_seconds() - start < patience && !(isinf(patience) && signals_stop_requested()) &&
           WaitForSingleObject(process->id, GLANCE_MS) == WAIT_TIMEOUT)
        continue;
    process->status = child_end(&process->id);
    return process->status == 0;
}

/* The job that holds our children sees to theirs. */
void process_adopt_orphans(void) {}
void process_await_orphans(double patience) {}
