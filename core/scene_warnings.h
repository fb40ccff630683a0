/* Warnings that depend on which frames and passes are asked for. */
#pragma once

#include "core/base/notes.h"
#include "core/heightmap/terrain_spec.h"
#include "core/terrain/terrain.h"

/* Returns whether it is. */
bool warn_if_underground(const Terrain *terrain, Vec3 eye, int frame, Notes *notes);

/* Unless the script asked for them. */
void warn_of_open_voids(const Terrain *terrain, VoidRule rule, Notes *notes);

/* For the passes that are taken as measurements. */
void warn_of_filled_voids(const Terrain *terrain, Notes *notes);
