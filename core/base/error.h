/* How a failure travels: a function returns false (or NULL) and fills in the caller's Error. */
#pragma once

#include <stdbool.h>

/* To gcc, plain "printf" means the system's, which may be older than C99's. */
#ifdef __clang__
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#else
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(gnu_printf, format_at, first_at)))
#endif

typedef enum {
    ERROR_NONE,
    ERROR_INPUT,  /* the user can put it right in a file or an option */
    ERROR_SYSTEM, /* the machine let us down: disk, memory, a missing optional part */
    ERROR_STOPPED /* the user asked us to stop, or nobody reads our output any more */
} ErrorKind;

typedef struct {
    ErrorKind kind;
    char message[1024]; /* names the cause, and the remedy if there is one; no final newline */
} Error;

void error_set(Error *error, ErrorKind kind, const char *format, ...) PRINTF_LIKE(3, 4);

/* Puts "<context>: " before the message. */
void error_add_context(Error *error, const char *format, ...) PRINTF_LIKE(2, 3);

/* For `return fail_input(...)`. They are macros so that compilers can see the false. */
#define fail_input(error, ...) (error_set(error, ERROR_INPUT, __VA_ARGS__), false)
#define fail_system(error, ...) (error_set(error, ERROR_SYSTEM, __VA_ARGS__), false)
#define fail_stopped(error) (error_set(error, ERROR_STOPPED, "stopped"), false)
#define fail_within(error, ...) (error_add_context(error, __VA_ARGS__), false)
