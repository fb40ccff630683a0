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
    int shift;      /* each sample's number is rounded, shifted left by this, and added to its word */
} HorizonSweep;

/* `words` has one for each sample. Voids and the world past the edge hide nothing. */
bool horizon_sweep(const Terrain *terrain, const HorizonSweep *sweep, uint32_t *words, int threads, Error *error);
