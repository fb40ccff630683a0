/* The bytes of anything that GDAL has a name for, such as a member of an archive. */
#pragma once

#include "core/geo/session_gdal.h"
#include "core/os/stream.h"

#include <stdio.h>

/* For reading. Close it with fclose before the session ends. */
FILE *gdal_stream_open(const GdalFile *file, const char *name, Error *error);

/* Gives GDAL what was written to a scratch stream, under a name. It closes the stream. */
bool gdal_store_scratch(const Gdal *gdal, FILE *scratch, const char *name, Error *error);

/* Enough of a file to tell its kind. */
typedef struct {
    char text[4096]; /* followed by a NUL */
    size_t size;     /* 0 if it cannot be read */
} FileStart;
FileStart gdal_file_start(const GdalFile *file, const char *name);

bool file_start_is_text(const FileStart *start);
