/* Why nothing can read a file, where GDAL gives no reason. */
#pragma once

#include "core/geo/session_gdal.h"

/* Returns false, with an error that says what the file is instead, and what to do about it. */
bool fail_unreadable(const GdalFile *file, Error *error);

/* Whether a file is named like those that only describe another. */
bool is_sidecar(const char *path);
