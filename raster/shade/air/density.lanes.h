/* Cloud and mist both thicken evenly with the depth under their surface, up to a limit. */
#pragma once

#include "raster/lanes/lanes_math.h"

/* The integral of a density that rises from 0 to 1 as `depth` does. */
INLINE vfloat filled_to(vfloat depth) {
    const vfloat rising = vf_saturate(depth);
    return rising * (depth - 0.5f * rising);
}

/* Along a stretch over which that depth changes evenly. */
INLINE vfloat mean_density(vfloat from, vfloat to) {
    const float least_change = 0.01f, deepest = 1e4f;
    const vfloat least = vf_min(vf_min(from, to), vf_splat(deepest)),
                 most = vf_max(vf_max(from, to), least + least_change);
    return (filled_to(most) - filled_to(least)) / (most - least);
}
