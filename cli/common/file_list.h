/* Finding files in a tree of folders. */
#pragma once

#include "core/os/memory.h"

/* A zeroed FileList is empty. */
typedef struct {
    const char **paths;
    int count;
    Arena arena;
} FileList;

bool file_list_add(FileList *list, const char *path, Error *error);

typedef struct {
    const char *const *extensions; /* they end with NULL */
    int depth;                     /* how many folders down to go */
    int visits; /* by how many ways, through symbolic links, one folder may be entered; never from within itself */
} Reach;
enum { ANY_DEPTH = 32, MANY_VISITS = 16 };

/* Adds the files within reach of `folder`. Each path is `prefix` and then the way from `folder`. Hidden files
 * and folders are left out. */
bool file_list_search(FileList *list, const char *folder, const char *prefix, Reach reach, Error *error);

/* In byte order, each once. */
void file_list_sort(FileList *list);

/* Of a sorted list; -1 if it is not there. */
int file_list_index(const FileList *list, const char *path);

static inline bool file_list_has(const FileList *list, const char *path) {
    return file_list_index(list, path) >= 0;
}

void file_list_free(FileList *list);
