/* One script held against its golden images. */
#pragma once

#include "cli/checks/check.h"

/* Loads the script once, renders only its shots, and adds a check for each and for each golden that none
 * uses. `name` is its folder among the goldens. Fails if the script cannot be tested at all. */
bool golden_test_script(CheckList *checks, const char *path, const char *name, const Options *options, Error *error);
