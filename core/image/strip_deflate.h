/* Deflating one strip of a PNG. Only in builds with ISA-L. */
#pragma once

#include "core/image/strip_survey.h"
#include "core/os/file.h"

/* Returns deflate blocks that end on a whole byte, of which none is marked as the last, so that strips can be joined.
 * `data` is NULL if memory ran out. */
Bytes strip_deflate(FilteredStrip strip);
