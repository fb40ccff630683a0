/* Samples -> heights. */
#pragma once

#include "core/heightmap/heightmap.h"
#include "core/terrain/terrain.h"

/* Scales the terrain's samples in place, as the file and the script say, and sets its range and its count of
 * voids. `top` is the default top of height_range. */
bool terrain_scale_heights(Terrain *terrain, const Heightmap *map, const TerrainSpec *spec, double top, int threads,
                           Notes *notes, Error *error);
