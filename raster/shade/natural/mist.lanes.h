/* Laying mist over fragments. */
#pragma once

#include "raster/shade/natural/fragment.lanes.h"

/* `glow` is the air's, along their rays. */
void OF_TIER(lay_mist)(const ShadeJob *job, const Fragments *fragments, const vvec3 *glow, vvec3 *color);
