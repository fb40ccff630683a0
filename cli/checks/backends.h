/* compare --gpu: the CPU's frames held against Direct3D's. */
#pragma once

#include "api/overfly.h"
#include "cli/checks/results.h"
#include "cli/common/inputs.h"
#include "cli/common/selection.h"

typedef struct {
    const char *path;
    const overfly_source *source;
    FrameChoice frames;
    const char *folder; /* for the pictures */
    Allowance allowance;
    Reporting reporting;
} ContestOptions;

/* Adds a check for each selected frame, prints it, and writes its side-by-side picture. */
bool backends_compare(CheckList *checks, Inputs *inputs, const ContestOptions *options, Error *error);
