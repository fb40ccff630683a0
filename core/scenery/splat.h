/* A game's splat map: each of its channels is the weight of a material. */
#pragma once

#include "core/scenery/layers.h"

/* Fills in a zeroed sheet for each of the layer's materials. Where their weights add up to less than 1, what is
 * beneath has the rest. */
bool splat_load(const LayerSpec *spec, const Terrain *terrain, LayerSheet *sheets, Error *error);
