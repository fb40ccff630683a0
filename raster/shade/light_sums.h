/* Averaging pictures in linear light, a band at a time. */
#pragma once

#include "core/base/error.h"
#include "raster/model/frame.h"

typedef struct {
    Target color;
    int width, top, rows;
    uint32_t light[256]; /* of each sRGB byte */
    uint32_t *sums;
    int count;
} LightSums;

bool light_sums_begin(LightSums *sums, Target color, int width, int top, int rows, Error *error);

/* Adds what the target's rows hold now. */
void light_sums_add(LightSums *sums);

/* Writes the mean to those rows, if anything was added, and releases the sums. */
void light_sums_end(LightSums *sums);
