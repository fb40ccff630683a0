/* Terrain whose proportions show that a unit is wrong. */
#pragma once

#include "core/heightmap/heightmap.h"
#include "core/terrain/terrain.h"

/* Warns of a needle or a sheet, with its relief, its width and the key that most likely mends it. The terrain needs
 * its cells and its range. */
void terrain_warn_if_implausible(const Terrain *terrain, const Heightmap *map, const TerrainSpec *spec, Notes *notes);
