#include "core/os/windows/child.h"

#include "core/base/text.h"
#include "core/os/converter.h"

#include <errno.h>
#include <pthread.h>
#include <string.h>

enum { LONGEST_COMMAND = 32767, ENDED_BY_US = 137 };

/* All our children are in it, with theirs. Only we hold it, so it closes when we end. */
static HANDLE job;

static void make_job(void) {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                       JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE};
    job = CreateJobObjectW(NULL, NULL);
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
}

static HANDLE the_job(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_job);
    return job;
}

void native_end_children(void) {
    const DWORD time_to_close_files = 100; /* milliseconds */
    TerminateJobObject(the_job(), ENDED_BY_US);
    Sleep(time_to_close_files);
}

/* So that the child's C library takes it apart into the same argument: backslashes are doubled only before a quote. */
static void add_quoted(char *command, const char *argument) {
    text_append(command, LONGEST_COMMAND, *command ? " \"" : "\"");
    for (const char *c = argument; *c; c++) {
        const char after_backslashes = c[strspn(c, "\\")];
        const bool needs_escape = after_backslashes == '"' || after_backslashes == '\0';
        text_append(command, LONGEST_COMMAND, "%s%c", needs_escape ? "\\" : "", *c);
    }
    text_append(command, LONGEST_COMMAND, "\"");
}

/* It inherits these handles and no others. In a group of its own, Ctrl-C reaches only us. */
static bool create(const char *program, wchar_t *command, HANDLE streams[STREAM_COUNT], PROCESS_INFORMATION *child) {
    _Alignas(void *) char attributes[256];
    SIZE_T size = sizeof attributes;
    STARTUPINFOEXW start = {{.cb = sizeof start,
                             .dwFlags = STARTF_USESTDHANDLES,
                             .hStdInput = streams[0],
                             .hStdOutput = streams[1],
                             .hStdError = streams[2]},
                            (void *)attributes};
    if (!InitializeProcThreadAttributeList(start.lpAttributeList, 1, 0, &size)) return fail_as_windows_did();
    const DWORD how = CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP | EXTENDED_STARTUPINFO_PRESENT |
                      (GetConsoleCP() ? 0 : CREATE_NO_WINDOW);
    const bool ok = (UpdateProcThreadAttribute(start.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, streams,
                                               STREAM_COUNT * sizeof *streams, NULL, NULL) &&
                     CreateProcessW(wide_path(program).text, command, NULL, NULL, TRUE, how, NULL, NULL,
                                    &start.StartupInfo, child)) ||
                    fail_as_windows_did();
    DeleteProcThreadAttributeList(start.lpAttributeList);
    return ok;
}

HANDLE child_start(const char *const *arguments, const HANDLE streams[STREAM_COUNT]) {
    char command[LONGEST_COMMAND] = "";
    wchar_t wide_command[LONGEST_COMMAND];
    for (const char *const *argument = arguments; *argument; argument++)
        add_quoted(command, *argument);
    MultiByteToWideChar(CP_UTF8, 0, command, -1, wide_command, LONGEST_COMMAND);

    HANDLE self = GetCurrentProcess(), inherited[STREAM_COUNT] = {0};
    for (int i = 0; i < STREAM_COUNT; i++)
        DuplicateHandle(self, streams[i], self, &inherited[i], 0, TRUE, DUPLICATE_SAME_ACCESS);
    PROCESS_INFORMATION child = {0};
    if (create(arguments[0], wide_command, inherited, &child)) {
        AssignProcessToJobObject(the_job(), child.hProcess);
        ResumeThread(child.hThread);
        CloseHandle(child.hThread);
    }
    for (int i = 0; i < STREAM_COUNT; i++)
        close_once(&inherited[i]);
    return child.hProcess;
}

int child_end(HANDLE *child) {
    if (WaitForSingleObject(*child, 0) == WAIT_TIMEOUT) TerminateProcess(*child, ENDED_BY_US);
    WaitForSingleObject(*child, INFINITE);
    DWORD status = ENDED_BY_US;
    GetExitCodeProcess(*child, &status);
    close_once(child);
    return (int)status;
}

/* Most programs cannot open a scratch file, which is to be deleted on closing. */
static bool copy_to_named_file(FILE *input, WidePath *path) {
    FILE *copy = name_temporary_file(path) ? _wfopen(path->text, L"wb") : NULL;
    if (!copy) return fail_as_windows_did();
    char block[1 << 14];
    for (size_t size; (size = fread(block, 1, sizeof block, input)) > 0;)
        fwrite(block, 1, size, copy);
    const bool is_whole = !ferror(input) && !ferror(copy);
    return fclose(copy) == 0 && is_whole;
}

bool native_run(const char *const *arguments, FILE *streams[STREAM_COUNT], double patience, bool *has_failed) {
    enum { MOST_ARGUMENTS = 32 };
    WidePath wide_input = {L""};
    Path input;
    const char *named[MOST_ARGUMENTS + 1] = {0};
    for (int i = 0; i < MOST_ARGUMENTS && arguments[i]; i++)
        named[i] = text_equal(arguments[i], CONVERTER_INPUT) ? input.text : arguments[i];
    HANDLE handles[STREAM_COUNT];
    for (int i = 0; i < STREAM_COUNT; i++)
        handles[i] = handle_of(_fileno(streams[i]));
    const bool is_ready = copy_to_named_file(streams[0], &wide_input) && path_of_wide(wide_input.text, &input);
    HANDLE child = is_ready ? child_start(named, handles) : NULL;
    const bool has_ended = child && WaitForSingleObject(child, (DWORD)(patience * 1000)) == WAIT_OBJECT_0;
    if (child) {
        *has_failed = child_end(&child) != 0;
        errno = ETIMEDOUT;
    }
    DeleteFileW(wide_input.text);
    return has_ended;
}
