/* Averaging pictures, a pane at a time. */
#pragma once

#include "core/base/error.h"
#include "raster/model/frame.h"

typedef struct {
    Target color;
    int row_size, top, rows;
    uint32_t light[256]; /* of each sRGB byte */
    uint32_t *sums;
    int count;
} LightSums;

/* They are averaged in linear light if `is_srgb`, and otherwise as they are. */
bool light_sums_begin(LightSums *sums, Target color, int channels, bool is_srgb, Region region, Error *error);

/* Adds what the target's rows hold now. */
void light_sums_add(LightSums *sums);

/* Writes the mean to those rows, if anything was added, and releases the sums. */
void light_sums_end(LightSums *sums);
