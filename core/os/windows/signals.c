#include "core/os/native.h"
#include "core/os/windows/console.h"
#include "core/os/windows/handles.h"

#include <signal.h>

static void (*note_stop)(int number);
static void (*act_on_stop)(void);

/* Windows calls it on a new thread, for Ctrl-C, Ctrl-Break and the closing of the console. */
static BOOL WINAPI handle(DWORD event) {
    note_stop(SIGINT);
    act_on_stop();
    return TRUE;
}

bool native_watch_signals(void (*note)(int number), void (*act)(void)) {
    note_stop = note;
    act_on_stop = act;
    return SetConsoleCtrlHandler(handle, TRUE) || fail_as_windows_did();
}

void native_silence_errors(void) {
    FILE *nowhere = native_open_device("NUL");
    if (nowhere) _dup2(_fileno(nowhere), _fileno(stderr));
}

/* ExitProcess would run the libraries' tidying up, which may wait for a lock that a stopped thread holds. */
void native_end_by_signal(int number) {
    console_restore();
    for (;;)
        TerminateProcess(GetCurrentProcess(), STATUS_CONTROL_C_EXIT);
}
