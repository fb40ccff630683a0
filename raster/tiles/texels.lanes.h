/* A texel is three channels from 0 to 1. From its lowest bit, x has 11 bits, z 10 and y 11. */
#pragma once

#include "raster/lanes/lanes_math.h"
#include "raster/lanes/lanes_pairs.h"

enum { TEXEL_Z_SHIFT = 11, TEXEL_Y_SHIFT = 21, TEXEL_MOST = 2047, TEXEL_MOST_Z = 1023 };

INLINE vint texel_pack(vvec3 channels) {
    const vuint x = (vuint)vi_from_float(vf_saturate(channels.x) * (float)TEXEL_MOST + 0.5f),
                y = (vuint)vi_from_float(vf_saturate(channels.y) * (float)TEXEL_MOST + 0.5f),
                z = (vuint)vi_from_float(vf_saturate(channels.z) * (float)TEXEL_MOST_Z + 0.5f);
    return (vint)(x | z << TEXEL_Z_SHIFT | y << TEXEL_Y_SHIFT);
}

/* Of each channel. Their sum is never formed, so that none carries into the next. */
INLINE vint texel_mean(vint a, vint b, bool rounds_up) {
    const int32_t lowest_bits = 1 | 1 << TEXEL_Z_SHIFT | 1 << TEXEL_Y_SHIFT;
    const vint half_difference = (vint)((vuint)((a ^ b) & ~lowest_bits) >> 1);
    return rounds_up ? (a | b) - half_difference : (a & b) + half_difference;
}

/* In x and y. */
INLINE vint texel_contrast(vint a, vint b) {
    const vint x = (a & TEXEL_MOST) - (b & TEXEL_MOST),
               y = (vint)(((vuint)a >> TEXEL_Y_SHIFT) - ((vuint)b >> TEXEL_Y_SHIFT));
    return vi_max(x, -x) + vi_max(y, -y);
}

/* Texels are weighed and added in 16-bit halves, without being taken apart. A half stands for the bits at its top;
 * those below are another channel's, and come to less than one step of its own. Integer sums have no order. */
typedef struct {
    vupair tops;    /* the low bits of z, and y */
    vupair bottoms; /* moved to the top: x, and the high bits of z */
} TexelSum;

enum { WHOLE_WEIGHT = 0xfffc }; /* the most that a sum's weights may add up to; quarters of it are exact */
enum { Z_BITS_A_HALF = 16 - TEXEL_Z_SHIFT };

/* `weight` is the same in both halves. */
INLINE TexelSum texel_add(TexelSum sum, vint texel, vupair weight) {
    const vupair raised = (vupair)texel * (vupair)vp_splat(1 << Z_BITS_A_HALF, 1 << (16 - Z_BITS_A_HALF));
    return (TexelSum){sum.tops + vp_scale((vupair)texel, weight), sum.bottoms + vp_scale(raised, weight)};
}

/* For a whole weight. */
INLINE vvec3 texel_sum_to_channels(TexelSum sum) {
    const vuint tops = (vuint)sum.tops, bottoms = (vuint)sum.bottoms;
    const vuint x = bottoms & 0xffff, y = tops >> 16, z = (bottoms >> 16) + ((tops & 0xffff) >> Z_BITS_A_HALF);
    const float per_unit = 1.0f / WHOLE_WEIGHT;
    return vvec3_scale((vvec3){vf_from_int((vint)x), vf_from_int((vint)y), vf_from_int((vint)z)}, vf_splat(per_unit));
}
