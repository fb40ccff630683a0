/* terrain.curvature: the planet's curve, less what the air's refraction undoes of it. */
#pragma once

#include "core/base/notes.h"
#include "core/heightmap/terrain_spec.h"
#include "core/terrain/terrain.h"

/* Sets the bend of a terrain that has its size. Without the key, it notes where the curve would show. */
bool terrain_set_bend(Terrain *terrain, const TerrainSpec *spec, Notes *notes, Error *error);
