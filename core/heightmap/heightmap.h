/* What a reader makes of a file, before the script's keys turn its samples into heights. */
#pragma once

#include "core/base/notes.h"
#include "core/geo/georeference.h"
#include "core/heightmap/terrain_spec.h"
#include "core/os/memory.h"

typedef struct {
    int columns, rows;
    float *samples;   /* row by row; NaN where the file says that there is none */
    int rows_in_file; /* before cropping */

    /* A plain image's samples span height_range, from 0 to `white`. For real heights `white` is 0, and
     * height = sample * scale + offset, in units of `vertical_unit` metres (0 if the file does not say). */
    double white;
    double scale, offset, vertical_unit;
    Georeference geo;
} Heightmap;

/* Reads any kind of file, cropped and with north up. The caller owns the samples and the CRS, on failure too. */
bool heightmap_read(const TerrainSpec *spec, int threads, Heightmap *map, Notes *notes, Error *error);

/* Whether a file is named like one that holds terrain. */
bool heightmap_has_known_extension(const char *path);
