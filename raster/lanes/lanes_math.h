/* Shading arithmetic, from + - * / and sqrt alone. A vvec3 also serves as a colour: red, green and blue. */
#pragma once

#include "raster/lanes/lanes.h"

// clang-format off
INLINE vfloat vf_saturate(vfloat v) { return vf_clamp(v, 0, 1); }
INLINE vfloat vf_positive(vfloat v) { return vf_max(v, vf_splat(0)); }
INLINE vfloat vf_square(vfloat v) { return v * v; }
INLINE vfloat vf_mix(vfloat a, vfloat b, vfloat t) { return a + (b - a) * t; }
INLINE vvec3 vvec3_sub(vvec3 a, vvec3 b) { return (vvec3){a.x - b.x, a.y - b.y, a.z - b.z}; }
INLINE vvec3 vvec3_mul(vvec3 a, vvec3 b) { return (vvec3){a.x * b.x, a.y * b.y, a.z * b.z}; }
INLINE vvec3 vvec3_of(float x, float y, float z) { return (vvec3){vf_splat(x), vf_splat(y), vf_splat(z)}; }
// clang-format on

INLINE float least_of(vfloat values) {
#pragma GCC unroll 4
    for (int apart = LANES / 2; apart > 0; apart /= 2)
        values = vf_min(values, (vfloat)vi_permute((vint)values, vi_lane_numbers() ^ apart));
    return values[0];
}

INLINE vvec3 vvec3_mix(vvec3 a, vvec3 b, vfloat t) {
    return (vvec3){vf_mix(a.x, b.x, t), vf_mix(a.y, b.y, t), vf_mix(a.z, b.z, t)};
}

/* Work that is skipped when no lane needs it must be merged with a select, so that a lane's bits never depend
 * on which other lanes share its vector. */
INLINE vvec3 vvec3_select(vmask m, vvec3 a, vvec3 b) {
    return (vvec3){vf_select(m, a.x, b.x), vf_select(m, a.y, b.y), vf_select(m, a.z, b.z)};
}

/* The tiny addend keeps a zero vector from making NaN. */
INLINE vfloat vvec3_length(vvec3 v) {
    return vf_sqrt(vvec3_dot(v, v) + 1e-30f);
}

INLINE vvec3 vvec3_normalize(vvec3 v) {
    return vvec3_scale(v, 1.0f / vvec3_length(v));
}

/* To 7 parts in 10,000, and much quicker than the exact ones. Halving a float's bits halves its logarithm, and one
 * step of Newton's method, with its constants tuned for the least error, refines that. For v from 0 to 1e30. */
INLINE vfloat vf_rough_inverse_sqrt(vfloat v) {
    const vfloat guess = (vfloat)(0x5f1ffff9 - ((vint)v >> 1));
    return guess * 0.703952253f * (2.38924456f - v * guess * guess);
}

INLINE vfloat vf_rough_sqrt(vfloat v) {
    v = vf_abs(v); /* not even -0 */
    return v * vf_rough_inverse_sqrt(v);
}

/* Eases from 0 at `from` to 1 at `to`. */
INLINE vfloat vf_ramp(vfloat v, float from, float to) {
    const vfloat t = vf_saturate((v - from) * (1 / (to - from)));
    return t * t * (3.0f - 2.0f * t);
}

/* e^v, to one part in 10^5, for v within -40..40; past that it holds. */
INLINE vfloat vf_exp(vfloat v) {
    const vfloat doublings = vf_clamp(v, -40, 40) * 1.44269504f;
    const vint whole = vi_round(doublings);
    const vfloat x = (doublings - vf_from_int(whole)) * 0.69314718f;
    const vfloat series = 1.0f + x * (1.0f + x * (0.5f + x * (1.0f / 6 + x * (1.0f / 24 + x * (1.0f / 120)))));
    return (vfloat)((vint)series + whole * (1 << 23));
}

/* A float's bits are its logarithm, joined by straight lines: good to 0.09. For v > 0. */
INLINE vfloat vf_rough_log2(vfloat v) {
    return vf_from_int((vint)v) * 0x1p-23f - 127.0f;
}
