/* Finding still water. A survey gives a lake, or the sea, one height; so it is level ground between banks. */
#pragma once

#include "core/terrain/terrain.h"

/* What the search leaves in a sample's byte. A bank's is between these: the steeper it is, the lower. */
enum {
    MARK_LEVEL_LAND = 1,
    MARK_STEEPEST_BANK = 4,
    MARK_GENTLEST_BANK = 28,
    MARK_WATER = 255 /* open voids by the sea count too */
};

/* `marks` has a zero for each of the terrain's samples, and most are left untouched. Sets `*found` if any is water. */
bool lake_search(const Terrain *terrain, uint8_t *marks, bool *found, Error *error);
