/* How high the horizon stands, seen from every sample in one direction, in linear time. */
#pragma once

#include "core/base/error.h"
#include "core/terrain/terrain.h"

typedef struct {
    double azimuth;
    /* Turns the tangent of a horizon into the number that is wanted, for `count` of them in place. */
    void (*measure)(const void *context, float *tangents, int count);
    const void *context;
    bool both_ways; /* the opposite direction's number is added */

    /* One of these has a place for each sample. Its number is rounded, and then stored or added. */
    uint8_t *bytes;
    uint16_t *sums;
} HorizonSweep;

/* Voids and the world past the edge hide nothing. */
bool horizon_sweep(const Terrain *terrain, const HorizonSweep *sweep, int threads, Error *error);
