/* The order in which a flood, rising from the edges of a square of land, covers its samples. It enters each hollow by
 * its lowest pass, which is where water would leave. */
#pragma once

#include "core/base/error.h"

#include <stdint.h>

typedef struct {
    int size;   /* samples a side */
    int *order; /* the samples, the first flooded first */
    int *turn;  /* for each sample, its place in `order` */

    /* Working memory. */
    uint8_t *is_dry; /* with a margin before and after the samples */
    int *waiting;    /* the queues, one for each level of water, end to end */
    struct FloodQueue *queues;
} Flood;

/* Call flood_free afterwards, whatever the result. */
bool flood_init(Flood *flood, int size, Error *error);
void flood_free(Flood *flood);

/* Sets `order` and `turn`, for heights in metres. */
void flood_raise(Flood *flood, const float *heights);
