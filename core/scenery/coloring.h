/* A raster with one band -> the colours of a ramp. */
#pragma once

#include "core/image/ramp.h"

#include <stdbool.h>
#include <stddef.h>

/* Given to a reader of pictures, for if it finds data. */
typedef struct {
    ColorRamp ramp; /* a range that it lacks becomes that of the values */
    bool is_wanted; /* even of a band that has a table of colours */
    bool was_used;
} Coloring;

/* NaN is transparent. */
void coloring_apply(Coloring *coloring, const float *values, size_t count, uint8_t *rgba);
