/* Aerial perspective: the air dims what is behind it, and glows as much as it dims. */
#pragma once

#include "raster/lanes/lanes_math.h"
#include "raster/shade/air/haze.h"

/* 1 less a third of green's optical depth, from the eye to a point that is `distance` away. Its cube stands for green's
 * transmittance: that is an exponential nearby, but comes to 0, so that far country melts wholly into the horizon. */
INLINE vfloat haze_clearness(const Haze *haze, vvec3 point, vfloat distance) {
    vfloat rise = point.y;
    if (haze->start != 0) distance = vf_positive(distance - haze->start);
    if (haze->bend > 0) {
        /* Over a curved world the line sags into thicker air: by a sixth of `sag` on the whole, or, from far above,
         * by coming down at a lesser slope. */
        const vfloat sag = (point.x * point.x + point.z * point.z) * haze->bend;
        rise += sag;
        const vfloat scale = haze->sag_scale + vf_abs(rise);
        distance *= scale / vf_max(scale - sag, vf_splat(haze->sag_scale / 8));
    }
    const vfloat t = vf_saturate(rise * haze->per_height + haze->at_eye);
    const vfloat density = haze->terms[0] + t * (haze->terms[1] + t * (haze->terms[2] + t * haze->terms[3]));
    return vf_positive(1.0f - density * distance);
}

/* Red's, green's and blue's optical depths are near enough as 2, 3 and 5, from the ground as from orbit. */
INLINE vvec3 behind_haze(vvec3 color, vvec3 glow, vfloat clearness) {
    const vfloat red = clearness * clearness, green = red * clearness, blue = green * red;
    return (vvec3){vf_mix(glow.x, color.x, red), vf_mix(glow.y, color.y, green), vf_mix(glow.z, color.z, blue)};
}
