/* Grids written as a table: x, y and z for each point, in any order and with any left out; or a row of heights for each
 * row of the grid. */
#pragma once

#include "core/heightmap/readers.h"

/* By the file's first few thousand letters. */
bool is_text_table(const char *start);

bool read_text_table(Reading *reading, Source source, Error *error);
