/* Samples -> heights. */
#pragma once

#include "core/heightmap/heightmap.h"
#include "core/terrain/terrain.h"

/* height = (offset + sample / divisor * span) * factor: exact at both ends of a height_range. */
typedef struct {
    double offset, divisor, span, factor;
} HeightScale;

static inline double height_of(HeightScale scale, float sample) {
    return (scale.offset + sample / scale.divisor * scale.span) * scale.factor + 0.0; /* never -0 */
}

/* Whether the samples are heights as they stand, rather than levels between black and white. */
bool holds_real_heights(const Heightmap *map);

/* Turns the map's samples into heights, as the file and the script say, and sets the terrain's range and its count of
 * voids. `top` is the default top of height_range. */
bool terrain_scale_heights(Terrain *terrain, Heightmap *map, const TerrainSpec *spec, double top, int threads,
                           Notes *notes, Error *error);
