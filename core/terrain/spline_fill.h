/* Bends a stiff sheet through the known samples, so that neither height nor slope jumps at the rim of a void. */
#pragma once

#include "core/base/error.h"

#include <stdint.h>

typedef enum {
    SAMPLE_KNOWN,
    SAMPLE_WANTED,
    SAMPLE_OPEN /* missing too, but a rough value will do */
} SampleState;

typedef struct {
    int columns, rows;
    float *heights;
    uint8_t *states;    /* a SampleState each; at least one is known */
    bool holds_corners; /* a corner that is left to bend freely may run away */
} Sheet;

/* Gives every sample that is not known a height. */
bool spline_fill(Sheet sheet, Error *error);
