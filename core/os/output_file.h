/* Writing files so that each appears whole or not at all. Every error names the path. */
#pragma once

#include "core/os/parts.h"

#include <stddef.h>
#include <stdio.h>

/* The bytes go to a hidden file beside the real one, which takes its place when all are written. */
typedef struct {
    FILE *stream;
    const char *path;
    Path target; /* the real one: where `path` leads, through any symbolic links */
    Part *part;  /* NULL for a device, a pipe or a descriptor such as /dev/stdout, which is written directly */
    int failure; /* errno of the first write that failed */
} OutputFile;

/* Makes missing folders. `path` must outlive the file. After success, call commit or discard. */
bool output_open(OutputFile *file, const char *path, Error *error);

/* A failure here is kept for output_commit to report. */
void output_write(OutputFile *file, const void *bytes, size_t size);
void output_print(OutputFile *file, const char *format, ...) PRINTF_LIKE(2, 3);

/* Keeps a few bytes in an extended attribute, if the file system has those. Most ways of copying a file lose them. */
void output_attach(OutputFile *file, const void *bytes, size_t size);

/* On failure, an older file of the same name is left as it was. */
bool output_commit(OutputFile *file, Error *error);
void output_discard(OutputFile *file);

/* Removes the hidden file that a killed process left in place of `path`, if there is one and nobody holds it. */
bool output_remove_part(const char *path, Error *error);

/* Makes a folder and those above it. */
bool folder_make(const char *path, Error *error);

/* A file that is not there counts as removed. */
bool file_remove(const char *path, Error *error);
