/* Rivers that cut into rising land. */
#pragma once

#include "core/base/error.h"

#include <stdint.h>

/* A square of land, in metres. Water leaves it over its edges. */
typedef struct {
    int size; /* samples a side: 6 or more */
    float cell;
    float *heights;
    float *steepness; /* per sample: the slope of a stream that drains one square kilometre */
    float *talus;     /* per sample: the steepest slope that stands */
} Land;

/* Moves the land `rounds` times, by the fraction `pace`, toward the shape in which erosion balances uplift.
 * Afterwards every inland sample has a lower neighbour, so all of it drains. */
bool land_erode(Land *land, int rounds, float pace, uint64_t seed, int threads, Error *error);
