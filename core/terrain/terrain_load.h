/* A script's terrain keys -> a Terrain. */
#pragma once

#include "core/base/notes.h"
#include "core/heightmap/terrain_spec.h"
#include "core/terrain/terrain.h"

/* Call terrain_free afterwards, whatever the result. */
bool terrain_load(Terrain *terrain, const TerrainSpec *spec, int threads, Notes *notes, Error *error);
