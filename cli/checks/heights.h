/* compare, for two heightmaps. */
#pragma once

#include "cli/checks/results.h"

typedef struct {
    const char *paths[2];
    const overfly_source *source; /* all but its path */
    Allowance allowance;          /* its tolerance is a height */
    const char *map_path;         /* may be NULL */
    const Reporting *reporting;
} HeightContest;

/* Adds a check of the second's heights against the first's, at the first's samples. */
bool heights_compare(CheckList *checks, Inputs *inputs, const HeightContest *contest, Error *error);
