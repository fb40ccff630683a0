/* A colour in every lane. */
#pragma once

#include "raster/lanes/lanes_math.h"
#include "raster/model/color.h"

INLINE vvec3 color_lanes(Color color) {
    return vvec3_of(color.r, color.g, color.b);
}
