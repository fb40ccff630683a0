#include "cli/common/console.h"

#include "core/os/system.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

/* Messages quote file names and keys, which must not be able to steer the terminal. */
PRINTF_LIKE(3, 0)
static void print_line(FILE *stream, const char *label, const char *format, va_list arguments) {
    char line[8192];
    vsnprintf(line, sizeof line, format, arguments);
    for (char *c = line; *c; c++)
        if ((unsigned char)*c < ' ' || *c == 0x7f) *c = '?';
    if (stream == stderr) fflush(stdout);
    fprintf(stream, "%s%s\n", label, line);
}

void console_print(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_line(stdout, "", format, arguments);
    va_end(arguments);
}

bool console_print_owned(char *text, Error *error) {
    if (!text) return false;
    puts(text);
    const bool ok = console_check(error);
    free(text);
    return ok;
}

bool console_print_json(JsonDocument *document, JsonLayout layout, Error *error) {
    return console_print_owned(json_end(document, layout, error), error);
}

void console_complain(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_line(stderr, "overfly: ", format, arguments);
    va_end(arguments);
}

Status console_error(const Error *error) {
    if (error->kind == ERROR_STOPPED) return STATUS_DONE;
    console_complain("%s", error->message);
    return error->kind == ERROR_INPUT ? STATUS_BAD_INPUT : STATUS_SYSTEM_FAILED;
}

void console_warn_of(const Notes *notes) {
    for (int i = 0; i < notes->count; i++)
        if (notes->items[i].kind == NOTE_WARNING) console_complain("warning: %s", notes->items[i].text);
}

bool console_check(Error *error) {
    if (!ferror(stdout)) return true;
    error_set(error, system_reader_has_gone() ? ERROR_STOPPED : ERROR_SYSTEM, "cannot write to standard output: %s",
              strerror(errno));
    clearerr(stdout); /* told once */
    return false;
}

bool console_flush(Error *error) {
    if (!ferror(stdout)) fflush(stdout);
    return console_check(error);
}
