/* Telling people and programs what the checks found. */
#pragma once

#include "cli/checks/check.h"
#include "cli/json_writer.h"

/* Prints the checks from `first` on: results on standard output, unless JSON is to go there; errors on
 * standard error. */
void results_print(const CheckList *list, int first, const Options *options);

/* The summary line or the JSON, and the files of --junit and --report. Returns the exit status. */
Status results_finish(const CheckList *list, const Options *options);

bool junit_write(const CheckList *list, const char *path, Error *error);

/* One page, folder/index.html, with its images inside it. */
bool report_write(const CheckList *list, const char *folder, Error *error);
