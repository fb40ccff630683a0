/* compare --gpu: the CPU's frames held against Direct3D's. */
#pragma once

#include "cli/checks/check.h"
#include "cli/inputs.h"

/* Adds a check for each selected frame, prints it, and writes its side-by-side picture. */
bool backends_compare(CheckList *checks, Inputs *inputs, const Options *options, Error *error);
