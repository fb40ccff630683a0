/* One script held against its golden images. `name` is its folder among the goldens. */
#pragma once

#include "cli/checks/check.h"
#include "cli/common/frames.h"
#include "cli/common/inputs.h"

typedef struct {
    const overfly_source *source;  /* all but its path */
    const GpuLink *gpu;            /* NULL for the CPU */
    const char *golden, *failures; /* folders */
    const bool *passes;            /* for each Pass */
    Allowance allowance;
    bool update;
} GoldenOptions;

/* Adds what testing it will read, as far as that is known without loading its terrain. */
bool golden_add_inputs(Inputs *inputs, const char *path, const char *name, const GoldenOptions *options, Error *error);

/* Fails if testing it could overwrite one of the inputs. A script that is broken passes, to fail when tested. */
bool golden_guard_outputs(Inputs *inputs, const char *path, const char *name, const GoldenOptions *options,
                          Error *error);

/* Loads the script once, renders only its shots, and adds a check for each and for each golden that none
 * uses. Adds what it read to `inputs`. Fails if the script cannot be tested at all. */
bool golden_test_script(CheckList *checks, Inputs *inputs, const char *path, const char *name,
                        const GoldenOptions *options, Error *error);
