/* Pressing made-up country down, where it would hide the terrain. */
#pragma once

#include "raster/depth/quilt.h"
#include "raster/lanes/lanes_math.h"

/* Not at all where the terrain is nearer than the eye, so that real ground is never moved. */
INLINE vfloat pressed_down(const Hollow *hollow, vfloat east, vfloat north, vfloat height) {
    const vfloat zero = vf_splat(0);
    const vfloat across = vf_positive(vf_max(hollow->west - east, east - hollow->east)),
                 along = vf_positive(vf_max(hollow->south - north, north - hollow->north));
    const vfloat to_terrain = vvec3_length((vvec3){across, zero, along}),
                 to_eye = vvec3_length((vvec3){east, zero, north});
    const vfloat share = vf_ramp(to_terrain / (to_terrain + to_eye), 0.25f, 0.75f);
    return vf_max(height - share * vf_positive(height - hollow->ceiling), vf_min(height, vf_splat(hollow->ceiling)));
}
