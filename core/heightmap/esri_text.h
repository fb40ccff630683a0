/* ESRI's and GRASS's ASCII grids, as people and other programs write them. */
#pragma once

#include "core/heightmap/reading.h"

#include <stdio.h>

/* By the file's first few thousand letters. */
bool is_esri_text(const char *start);

/* Checks that the grid has a number, or a mark for "missing", for every cell, and says whether it is in any form but
 * the strict one. If `copy` is not NULL, writes it there in the strict form. */
bool esri_text_tidy(Reading *reading, FILE *original, FILE *copy, bool *needs_tidying, Error *error);
