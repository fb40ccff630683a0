#include "core/base/error.h"

#include "core/base/text.h"

#include <stdarg.h>
#include <stdio.h>

void error_set(Error *error, ErrorKind kind, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    error->kind = kind;
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

void error_add_context(Error *error, const char *format, ...) {
    const Error cause = *error;
    va_list arguments;
    va_start(arguments, format);
    /* At most half, so that a long path cannot push the cause out. */
    vsnprintf(error->message, sizeof error->message / 2, format, arguments);
    va_end(arguments);
    text_append(error->message, sizeof error->message, ": %s", cause.message);
}
