/* Laying the veil of clouds over fragments. */
#pragma once

#include "raster/lanes/lanes_math.h"
#include "raster/shade/air/veil.h"

typedef struct {
    vint pixel; /* it counts through the row's blocks, as the depth planes do */
    vvec3 ray;
    vfloat length; /* of `ray` */
    vfloat w;      /* infinite for the sky */
} VeiledPixels;

void OF_TIER(lay_veil)(const Veil *veil, const VeiledPixels *pixels, vvec3 *color);
