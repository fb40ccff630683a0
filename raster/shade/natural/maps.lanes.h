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
