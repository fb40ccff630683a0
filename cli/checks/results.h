/* Telling people and programs what the checks found. */
#pragma once

#include "cli/checks/check.h"
#include "cli/common/inputs.h"
#include "core/json/json_writer.h"

typedef struct {
    bool json, quiet;
    bool always_sums_up;        /* even one check */
    const char *junit, *report; /* each may be NULL */
} Reporting;

/* Prints the checks from `first` on: results on standard output, unless JSON is to go there; errors on
 * standard error. */
void results_print(const CheckList *list, int first, const Reporting *reporting);

/* Fails if --junit or --report would overwrite an input, or --junit a file that is not XML. */
bool results_guard(const Reporting *reporting, const Inputs *inputs, Error *error);

/* The summary line or the JSON, and the files of --junit and --report. Returns the exit status. */
Status results_finish(const CheckList *list, const Reporting *reporting);

bool junit_check_replaceable(const char *path, Error *error);
bool junit_write(const CheckList *list, const char *path, Error *error);

/* One page in the folder, with its images inside it. */
#define REPORT_PAGE "index.html"
bool report_write(const CheckList *list, const char *folder, Error *error);
