/* Telling files that are too large to read from one another. */
#pragma once

#include "core/base/error.h"

#include <stdint.h>

/* A hash of each file's length, its two ends and pieces spread between, which for a compressed file takes in where
 * each of its blocks starts. Names, dates, order and repeats do not count, so copies on other machines agree. What is
 * not a file is left out, and so are the statistics that GDAL leaves beside one. */
bool files_digest(char *const *paths, int path_count, uint64_t *digest, Error *error);
