/* Running a program that turns one file into another, from a library: on any thread, and whatever the process does
 * with its signals. */
#pragma once

#include "core/os/file.h"

typedef struct {
    Bytes output;
    char last_words[240]; /* the end of its standard error, on one line */
    /* Known to have failed. A process that ignores SIGCHLD, or reaps every child, loses the exit status, so judge the
     * output too. */
    bool has_failed;
} Converted;

/* The argument that stands for the name of a seekable copy of the input. */
#define CONVERTER_INPUT "/dev/stdin"

/* `arguments` starts with a path from program_find, and ends with NULL; no shell reads them. On success, release the
 * output with free(). */
bool converter_run(const char *const *arguments, FILE *input, Converted *result, Error *error);
