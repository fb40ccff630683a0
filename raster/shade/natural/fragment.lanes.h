/* What every part of the natural style is handed. */
#pragma once

#include "raster/shade/air/sky.lanes.h"
#include "raster/shade/natural/natural_style.h"
#include "raster/shade/solids.lanes.h"

/* Of a pixel on the ground, seen from above, per unit of w. */
typedef struct {
    vfloat long_east, long_north; /* the unit vector along it */
    vfloat length, width;
    vfloat cliff; /* how far the ground is too steep for tiles, 0..1 */
} FootprintShape;

/* A fragment is those of a pixel's samples that see one surface. Lanes need not be neighbours in the image. */
typedef struct {
    vvec3 ray;     /* through their middle, per unit of w */
    vfloat length; /* of `ray` */
    Sight sight;
    FootprintShape shape;
    vfloat x, y; /* in the image */
} Fragments;

/* The size of the smallest thing that shows on level ground. It is between the short and the long side of the
 * footprint: the first would shimmer, and the second smear. */
INLINE vfloat level_blur(const View *view, vvec3 direction, vfloat w) {
    const float lowest_angle = 0.04f;
    return footprint(view, w, 1) * vf_rough_inverse_sqrt(vf_max(-direction.y, vf_splat(lowest_angle)));
}
