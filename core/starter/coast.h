/* Whether a terrain has a sea. */
#pragma once

#include "core/starter/overview.h"

/* Returns the sign of a sea at altitude 0, in words; or NULL if there is none, or if it would flood dry land. */
const char *coast_find(const Overview *overview);
