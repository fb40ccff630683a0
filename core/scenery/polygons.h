/* Areas -> a picture on the terrain. */
#pragma once

#include "core/geo/track.h"
#include "core/scenery/drape.h"

/* From the outlines of a track that is in the world. Areas may overlap, and each has its own holes. The drape stays
 * zeroed if none is on the terrain. */
bool polygons_fill(const Track *outlines, const Terrain *terrain, int color, Drape *drape, Error *error);
