/* Files and folders as the system knows them, whatever the spelling or the link, hard or symbolic. */
#pragma once

#include "core/os/memory.h"

typedef struct {
    const char *path; /* the first by which it was added */
    int times_added;
} FileSetEntry;

/* A zeroed FileSet is empty. */
typedef struct {
    void *tree;
    Arena arena;
} FileSet;

/* Leaves out what is missing, and a device or a pipe. */
bool file_set_add(FileSet *set, const char *path, Error *error);

/* NULL if it is not there. */
const FileSetEntry *file_set_find(const FileSet *set, const char *path);

void file_set_free(FileSet *set);
