/* What a reader makes of a file, before the script's keys turn its samples into heights. */
#pragma once

#include "core/base/notes.h"
#include "core/script/script.h"

typedef struct {
    int columns, rows;
    float *samples; /* row by row, north first; NaN where the file says that there is none */
    double white;   /* the sample value at the top of height_range */
} Heightmap;

/* PNG, JPEG, PGM or PFM. */
bool heightmap_read_image(const TerrainSpec *spec, int threads, Heightmap *map, Notes *notes, Error *error);
