/* What the steps from a file to a Heightmap share. */
#pragma once

#include "core/heightmap/heightmap.h"

#include <float.h>
#include <math.h>

typedef struct {
    const TerrainSpec *spec;
    int threads;
    Heightmap *map;
    Notes *notes;
    const char *band;         /* terrain.band, until it has been used to choose a member or a variable */
    const char *key_at_fault; /* an error will start with it; the file's key, unless a step blames another */
} Reading;

/* As fail_input, for a mistake in a key of the terrain other than its file. */
#define fail_key(reading, key, error, ...) ((reading)->key_at_fault = "terrain." key, fail_input(error, __VA_ARGS__))

static inline float sample_or_void(double value, double nodata) {
    const bool missing =
        !(fabs(value) <= FLT_MAX) || value == nodata ||
        (fabs(nodata) > 1e38 ? fabs(value / nodata - 1) < 1e-5 /* as GIS programs print the least float */
                             : (float)value == (float)nodata);
    return missing ? NAN : (float)value;
}
