/* Making up ground where samples are missing. */
#pragma once

#include "core/base/error.h"
#include "core/heightmap/terrain_spec.h"
#include "core/terrain/terrain.h"

/* Fills the voids that `rule` says to, and counts them. The new ground continues the slopes around it, is as
 * rough as they are, and stays within the terrain's range of heights. */
bool terrain_fill_voids(Terrain *terrain, VoidRule rule, bool holds_corners, Error *error);

/* The same for the enclosed voids of at most so many samples. */
bool terrain_fill_small_voids(Terrain *terrain, size_t most_samples, Error *error);
