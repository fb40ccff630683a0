/* Folders of goldens whose script is gone. */
#pragma once

#include "cli/checks/check.h"
#include "cli/common/file_list.h"
#include "core/os/path.h"

typedef struct {
    const char *const *folders; /* that the scripts were found in */
    int folder_count;
    const char *golden; /* the folder of the folders of goldens */
} Suite;

/* Adds a failed check for each. `tested` holds the names of the scripts that were tested, sorted. */
bool orphans_report(CheckList *checks, const FileList *tested, const Suite *suite, Error *error);

/* A script's name, and that of its folder of goldens, is its file's without the extension. */
bool script_name_of(const char *path, Path *name, Error *error);

extern const char *const SCRIPT_EXTENSIONS[];
