/* Folders of goldens whose script is gone. */
#pragma once

#include "cli/checks/check.h"
#include "cli/file_list.h"
#include "core/base/path.h"

/* Adds a failed check for each. `tested` holds the names of the scripts that were tested, sorted, and the inputs
 * of `options` are the folders that they were found in. */
bool orphans_report(CheckList *checks, const FileList *tested, const Options *options, Error *error);

/* A script's name, and that of its folder of goldens, is its file's without the extension. */
bool script_name_of(const char *path, Path *name, Error *error);

extern const char *const SCRIPT_EXTENSIONS[];
