/* Results go to standard output; warnings and errors to standard error. */
#pragma once

#include "core/base/notes.h"
#include "core/json/json_writer.h"

#include <stdio.h>

typedef enum { STATUS_DONE, STATUS_DIFFERENT, STATUS_BAD_INPUT, STATUS_SYSTEM_FAILED } Status;

/* Prints the error, unless it is only a stop, and returns the exit status that it stands for. */
Status console_error(const Error *error);

/* A line of results, which may quote names. */
void console_print(const char *format, ...) PRINTF_LIKE(1, 2);

/* Prints a text and a newline, and frees it. NULL stands for a failure that `error` already tells. */
bool console_print_owned(char *text, Error *error);

/* Prints a document and a newline, and releases it. */
bool console_print_json(JsonDocument *document, JsonLayout layout, Error *error);

void console_complain(const char *format, ...) PRINTF_LIKE(1, 2);
void console_warn_of(const Notes *notes);

/* Both report any failed write to standard output so far. A closed pipe is ERROR_STOPPED. */
bool console_check(Error *error);
bool console_flush(Error *error);

/* "s", unless there is exactly one. */
static inline const char *plural(long long count) {
    return count == 1 ? "" : "s";
}
