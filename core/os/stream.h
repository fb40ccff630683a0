/* Streams that are not the user's files. Close each with fclose. */
#pragma once

#include "core/base/error.h"

#include <stdint.h>
#include <stdio.h>

/* An empty file with no name, for reading and writing. It cannot be left behind. */
FILE *stream_open_scratch(Error *error);

/* The end of what was written to one, on one line. */
void stream_last_words(FILE *scratch, char *text, size_t size);

typedef struct {
    size_t (*read)(void *context, char *bytes, size_t size);
    bool (*seek)(void *context, int64_t *offset, int origin); /* makes the offset absolute */
    void (*close)(void *context);
    void *context;
} Reader;

/* It closes the reader, even if it fails. */
FILE *stream_open_reader(Reader reader, Error *error);

/* That, for a system that has no way but to copy it all. */
FILE *stream_open_copy(Reader reader, Error *error);
