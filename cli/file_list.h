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

/* Adds the files that end in one of `extensions`, which ends with NULL, down to `depth` folders below
 * `folder`. Each path is `prefix` and then the way from `folder`. Hidden files and folders are left out. */
bool file_list_search(FileList *list, const char *folder, const char *prefix, const char *const *extensions, int depth,
                      Error *error);
enum { ANY_DEPTH = 32 }; /* a loop of links ends here */

/* In byte order, each once. */
void file_list_sort(FileList *list);

/* Of a sorted list. */
bool file_list_has(const FileList *list, const char *path);

void file_list_free(FileList *list);
