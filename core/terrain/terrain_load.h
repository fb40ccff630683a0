/* A script's terrain keys -> a Terrain. */
#pragma once

#include "core/base/notes.h"
#include "core/heightmap/heightmap.h"
#include "core/terrain/terrain.h"

/* Call terrain_free afterwards, whatever the result. */
bool terrain_load(Terrain *terrain, const TerrainSpec *spec, int threads, Notes *notes, Error *error);

/* The same from the caller's heights, in place of the spec's file or generator. They are never written. If their rows
 * are contiguous and none has to change, they are not copied: the terrain then borrows_heights, and they must stay as
 * they are until it is freed. Nothing reads past their end. */
bool terrain_load_array(Terrain *terrain, const TerrainSpec *spec, const HeightArray *array, int threads, Notes *notes,
                        Error *error);
