#include "cli/console.h"

#include <errno.h>
#include <stdarg.h>
#include <string.h>

/* Messages quote file names and keys, which must not be able to steer the terminal. */
static void print_message(const char *label, const char *message) {
    char line[sizeof(Error)];
    snprintf(line, sizeof line, "%s", message);
    for (char *c = line; *c; c++)
        if ((unsigned char)*c < ' ' || *c == 0x7f) *c = '?';
    fflush(stdout);
    fprintf(stderr, "overfly: %s%s\n", label, line);
}

Status console_error(const Error *error) {
    if (error->kind == ERROR_STOPPED) return STATUS_DONE;
    print_message("", error->message);
    return error->kind == ERROR_INPUT ? STATUS_BAD_INPUT : STATUS_SYSTEM_FAILED;
}

void console_warn(const char *format, ...) {
    char message[sizeof(Error)];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    print_message("warning: ", message);
}

void console_warn_of(const Notes *notes) {
    for (int i = 0; i < notes->count; i++)
        if (notes->items[i].kind == NOTE_WARNING) console_warn("%s", notes->items[i].text);
}

bool console_check(Error *error) {
    if (!ferror(stdout)) return true;
    error_set(error, errno == EPIPE ? ERROR_STOPPED : ERROR_SYSTEM, "cannot write to standard output: %s",
              strerror(errno));
    clearerr(stdout); /* told once */
    return false;
}

bool console_flush(Error *error) {
    if (!ferror(stdout)) fflush(stdout);
    return console_check(error);
}
