/* Results go to standard output; warnings and errors to standard error. */
#pragma once

#include "cli/commands.h"

#include <stdio.h>

/* Prints the error, unless it is only a stop, and returns the exit status that it stands for. */
Status console_error(const Error *error);

/* A line of results, which may quote names. */
void console_print(const char *format, ...) PRINTF_LIKE(1, 2);

void console_complain(const char *format, ...) PRINTF_LIKE(1, 2);
void console_warn_of(const Notes *notes);

/* Both report any failed write to standard output so far. A closed pipe is ERROR_STOPPED. */
bool console_check(Error *error);
bool console_flush(Error *error);

/* "s", unless there is exactly one. */
static inline const char *plural(long long count) {
    return count == 1 ? "" : "s";
}
