/* Blending the words of a grid. */
#pragma once

#include "raster/bake/bakes.h"
#include "raster/lanes/lanes_math.h"

/* Of four texels: north-west, north-east, south-west and south-east. */
typedef struct {
    vfloat of[4];
} Weights;

INLINE Weights bilinear_weights(vfloat east, vfloat south) {
    const vfloat both = east * south;
    return (Weights){{1.0f - east - south + both, east - both, south - both, both}};
}

/* One byte of each word, blended, in 0..1. */
INLINE vfloat blend_byte(const vint words[4], int shift, const Weights *weights) {
    vfloat sum = vf_splat(0);
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++)
        sum += vf_from_int(words[i] >> shift & 255) * weights->of[i];
    return sum * (1.0f / 255);
}

INLINE vfloat blend_floats(const vint words[4], const Weights *weights) {
    return ((vfloat)words[0] * weights->of[0] + (vfloat)words[1] * weights->of[1]) +
           ((vfloat)words[2] * weights->of[2] + (vfloat)words[3] * weights->of[3]);
}

/* From the stereographic (u, v) of PackedNormal, each -1..1. */
INLINE vvec3 normal_from_plane(vfloat u, vfloat v) {
    const vfloat scale = 2.0f / (1.0f + u * u + v * v);
    return (vvec3){u * scale, scale - 1.0f, v * scale};
}

/* Blended while still packed, which is near enough for a picture and saves three divisions. */
INLINE vvec3 blend_normals(const vint packed[4], const Weights *weights) {
    vfloat u = vf_splat(0), v = vf_splat(0);
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        u += vf_from_int((vint)((vuint)packed[i] << 16) >> 16) * weights->of[i];
        v += vf_from_int(packed[i] >> 16) * weights->of[i];
    }
    return normal_from_plane(u * (1 / NORMAL_SCALE), v * (1 / NORMAL_SCALE));
}

/* Four texels of a pyramid, for each lane. */
typedef struct {
    vint upper, lower; /* the indices of the western two */
    Weights weights;
} Taps;

/* x and y are in texels of level 0, from `origin`, which keeps floats exact near the eye on a vast grid. */
INLINE Taps bilinear_taps(const Pyramid *pyramid, vint level, const int origin[2], vfloat x, vfloat y) {
    const vfloat shrink = (vfloat)((127 - level) << 23); /* 2^-level */
    const int sides[2] = {pyramid->width, pyramid->height};
    vint first[2];
    vfloat within[2];
    for (int axis = 0; axis < 2; axis++) {
        const vfloat at = vf_clamp(axis ? y : x, (float)-origin[axis], (float)(sides[axis] - 1 - origin[axis]));
        const vint base = vi_splat(origin[axis]) >> level;
        const vfloat from_base = (at + vf_from_int(origin[axis] - (base << level))) * shrink;
        first[axis] = vi_min(base + vi_from_float(vf_floor(from_base)), vi_splat(sides[axis] - 2) >> level);
        within[axis] = from_base - vf_from_int(first[axis] - base);
    }
    const vint width = PYRAMID_SIDE(vi_splat(pyramid->width), level);
    vint index = first[1] * width + first[0];
    if (vm_any(vi_less(vi_splat(0), level))) index += vi_gather(pyramid->offsets, level);
    return (Taps){index, index + width, bilinear_weights(within[0], within[1])};
}

INLINE void gather_words(const uint32_t *texels, const Taps *taps, vint words[4]) {
    words[0] = vi_gather(texels, taps->upper);
    words[1] = vi_gather(texels + 1, taps->upper);
    words[2] = vi_gather(texels, taps->lower);
    words[3] = vi_gather(texels + 1, taps->lower);
}
