/* The folder of one script's goldens, apart from the comparing: what it holds, and what may be deleted. */
#pragma once

#include "cli/checks/check.h"
#include "cli/common/file_list.h"
#include "cli/common/inputs.h"

/* Adds the names of the PNGs that lie directly in it. No shot can use one in a subfolder. A missing folder has
 * none. */
bool golden_folder_list(const char *folder, FileList *names, Error *error);

typedef struct {
    const char *path, *suite;
    const FileList *used; /* names, sorted */
    const Inputs *inputs;
    bool update;
} GoldenFolder;

/* Adds a failed check for each PNG that is not used. With `update`, one that is a golden is deleted instead. */
bool golden_folder_report_unused(const GoldenFolder *folder, CheckList *checks, Error *error);
