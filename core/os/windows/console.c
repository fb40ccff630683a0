/* The command line and the standard streams. */
#include "core/os/windows/console.h"

#include "core/os/system.h"
#include "core/os/windows/handles.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>

/* The C library's own parser, which has no header. It also expands wildcards, which Windows' shells leave alone. */
int __wgetmainargs(int *count, wchar_t ***arguments, wchar_t ***environment, int expands, int *start); // NOLINT

static UINT first_code_page;
static DWORD first_mode;

void console_restore(void) {
    if (first_code_page) SetConsoleOutputCP(first_code_page);
    if (first_mode) SetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), first_mode);
}

static void set_up_streams(void) {
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    first_code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    HANDLE errors = GetStdHandle(STD_ERROR_HANDLE);
    if (GetConsoleMode(errors, &first_mode)) SetConsoleMode(errors, first_mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    atexit(console_restore);
}

bool system_start(int *count, char ***arguments, Error *error) {
    set_up_streams();
    SetErrorMode(SEM_FAILCRITICALERRORS); /* a DLL that does not load must not wait for a click */
    wchar_t **wide, **environment;
    bool ok = __wgetmainargs(count, &wide, &environment, true, &(int){0}) == 0 &&
              (*arguments = calloc((size_t)*count + 1, sizeof **arguments));
    for (int i = 0; ok && i < *count; i++)
        ok = ((*arguments)[i] = text_of_wide(wide[i])) != NULL;
    return ok || fail_system(error, "out of memory");
}

bool system_reader_has_gone(void) {
    return errno == EPIPE || _doserrno == ERROR_NO_DATA || _doserrno == ERROR_PIPE_NOT_CONNECTED;
}

int system_terminal_columns(FILE *stream) {
    CONSOLE_SCREEN_BUFFER_INFO screen;
    if (!GetConsoleScreenBufferInfo(handle_of(_fileno(stream)), &screen)) return 0;
    return screen.srWindow.Right - screen.srWindow.Left + 1;
}
