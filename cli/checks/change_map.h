/* A map of how heights have changed, on shaded relief, over its legend. */
#pragma once

#include "cli/checks/check.h"

/* `changes` has one for each sample: NaN where there is nothing to compare, and infinite where one side is a void. */
bool change_map_draw(const Terrain *terrain, const float *changes, const HeightChange *summary, double tolerance,
                     Arena *arena, Image *map, Error *error);
