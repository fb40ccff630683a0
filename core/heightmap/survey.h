/* The range of a map's samples, and the voids that its file did not declare. */
#pragma once

#include "core/heightmap/reading.h"

/* Sets the map's range and count of voids. A usual value for "missing" that lies far from the rest becomes a void, and
 * any other lone extreme stays; each gets a warning. */
bool survey_samples(Reading *reading, Error *error);

/* Only sets the range and the count. */
bool survey_again(Reading *reading, Error *error);

/* The same rule, with no warning, for more samples of a file whose ground has that range. */
void void_far_sentinels(float *samples, size_t count, SampleRange ground);
