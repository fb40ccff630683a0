/* One reader for each family of files. Each fills in a Heightmap that starts with a scale of 1 and nothing
 * else, makes voids of the samples that equal terrain.nodata, and names the file in its errors. */
#pragma once

#include "core/heightmap/heightmap.h"
#include "core/os/file.h"

#include <float.h>
#include <math.h>

/* PNG, JPEG, PGM and PFM. */
bool read_image(const TerrainSpec *spec, int threads, Heightmap *map, Notes *notes, Error *error);

/* .r16, .raw and .r32. */
bool read_raw(const TerrainSpec *spec, Heightmap *map, Notes *notes, Error *error);

/* Everything else. It reads only what terrain.crop leaves, so a mosaic may be of any size. */
bool read_with_gdal(const TerrainSpec *spec, Heightmap *map, Notes *notes, Error *error);

static inline float sample_or_void(double value, double nodata) {
    const bool missing =
        !(fabs(value) <= FLT_MAX) || value == nodata ||
        (fabs(nodata) > 1e38 ? fabs(value / nodata - 1) < 1e-5 /* as GIS programs print the least float */
                             : (float)value == (float)nodata);
    return missing ? NAN : (float)value;
}

/* The height that a colour encodes, or with no encoding its brightness, which for a grey is exact. */
static inline double sample_of_colour(int encoding, double red, double green, double blue) {
    if (encoding == ENCODING_TERRAIN_RGB) return ((red * 256 + green) * 256 + blue - 100000) / 10;
    if (encoding == ENCODING_TERRARIUM) return red * 256 + green + blue / 256 - 32768;
    return green + 0.299 * (red - green) + 0.114 * (blue - green);
}

#define COLOUR_WARNING \
    "%s is in colour, so its brightness is taken as height; if the colours encode heights, set terrain.encoding to " \
    "\"terrain-rgb\" or \"terrarium\""
#define ENCODING_ERROR "terrain.encoding needs 8-bit red, green and blue, which %s does not have"
