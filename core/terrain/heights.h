/* Samples -> heights. */
#pragma once

#include "core/heightmap/heightmap.h"
#include "core/terrain/terrain.h"

/* Whether the samples are heights as they stand, rather than levels between black and white. */
bool holds_real_heights(const Heightmap *map);

/* Turns the map's samples into heights, as the file and the script say, and sets the terrain's range and its count of
 * voids. `top` is the default top of height_range. */
bool terrain_scale_heights(Terrain *terrain, Heightmap *map, const TerrainSpec *spec, double top, int threads,
                           Notes *notes, Error *error);
