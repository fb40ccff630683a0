/* From light to what the picture shows, and back. */
#pragma once

#include "raster/lanes/lanes_math.h"

/* Light -> the square of its sRGB value, which is near enough to linear to average edges in. It has a toe for depth in
 * the shadows, and a long shoulder, so snow keeps its shape. */
INLINE vfloat tone_curve(vfloat light) {
    const vfloat x = vf_clamp(light, 0, 1e3f);
    return x * x * (0.6007f + 1.0166f * x) / (0.00489f + x * (0.4821f + x * (0.6602f + x)));
}

INLINE vvec3 toned(vvec3 light) {
    return (vvec3){tone_curve(light.x), tone_curve(light.y), tone_curve(light.z)};
}

/* Its inverse, by halving the root of the light, to within a step of a byte. */
INLINE vfloat light_for_tone(vfloat tone) {
    enum { HALVINGS = 11 };
    const float root_of_white = 2.75f;
    vfloat root = vf_splat(root_of_white / 2);
    float step = root_of_white / 4;
    for (int i = 0; i < HALVINGS; i++, step /= 2)
        root += vf_select(vf_less(tone_curve(root * root), tone), vf_splat(step), vf_splat(-step));
    return root * root;
}
