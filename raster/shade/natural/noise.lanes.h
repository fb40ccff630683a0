/* Simplex noise that is fixed to the ground. It is computed, not looked up: a gather costs more than a hash. */
#pragma once

#include "raster/lanes/lanes_math.h"
#include "raster/shade/natural/octaves.h"

typedef struct {
    vfloat value;       /* about -1..1 */
    vfloat east, north; /* its gradient, per wavelength */
} Noise;

#define UNSKEW 0.21132486540f /* (3 - sqrt 3) / 6 takes half squares to equilateral triangles */

/* Odd, with their bits well mixed. */
#define HASH_PER_I 0x9e3779b1u
#define HASH_PER_J 0x85ebca77u
#define HASH_MIXER 0x2c1b3c6du

INLINE vuint scrambled(vuint key) {
    return (key ^ key >> 15) * HASH_MIXER;
}

/* Adds the ramp of one corner, seen from (dx, dy) away. */
INLINE void add_corner(Noise *noise, vuint key, vfloat dx, vfloat dy, bool with_gradient) {
    const vuint bits = scrambled(key);
    const vfloat gx = vf_from_int((vint)bits), gy = vf_from_int((vint)(bits << 10));
    const vfloat falloff = vf_positive(0.5f - dx * dx - dy * dy), cubed = falloff * falloff * falloff,
                 ramp = gx * dx + gy * dy;
    const vfloat weight = cubed * falloff, slope = -8.0f * cubed * ramp;
    noise->value += weight * ramp;
    if (!with_gradient) return;
    noise->east += weight * gx + slope * dx;
    noise->north += weight * gy + slope * dy;
}

/* `point` is from `origin`. */
INLINE Noise noise_at(const Octave *octave, const LatticePlace *origin, vvec3 point, bool with_gradient) {
    const vfloat u = vf_clamp(vvec3_dot(vvec3_splat(octave->to_lattice[0]), point) + origin->rest[0], -1e9f, 1e9f);
    const vfloat v = vf_clamp(vvec3_dot(vvec3_splat(octave->to_lattice[1]), point) + origin->rest[1], -1e9f, 1e9f);
    const vfloat i = vf_floor(u), j = vf_floor(v), s = u - i, t = v - j;
    const vuint key = (vuint)(vi_from_float(i) + origin->whole[0]) * HASH_PER_I +
                      (vuint)(vi_from_float(j) + origin->whole[1]) * HASH_PER_J;
    const vfloat dx = s - (s + t) * UNSKEW, dy = t - (s + t) * UNSKEW;
    const vmask along_i = vf_less(t, s);
    const vfloat di = vf_select(along_i, vf_splat(1), vf_splat(0));

    Noise sum = {vf_splat(0), vf_splat(0), vf_splat(0)};
    add_corner(&sum, key, dx, dy, with_gradient);
    add_corner(&sum, (vuint)vi_select(along_i, (vint)(key + HASH_PER_I), (vint)(key + HASH_PER_J)), dx - di + UNSKEW,
               dy + di - (1 - UNSKEW), with_gradient);
    add_corner(&sum, key + (HASH_PER_I + HASH_PER_J), dx - (1 - 2 * UNSKEW), dy - (1 - 2 * UNSKEW), with_gradient);
    const float scale = 90 * 0x1p-31f, cosine = octave->cosine * scale, sine = octave->sine * scale;
    return (Noise){sum.value * scale, sum.east * cosine - sum.north * sine, sum.east * sine + sum.north * cosine};
}

/* 1 where the octave is large on the screen, falling to exactly 0 before it could shimmer. `blur` is the size of the
 * smallest thing that shows. */
INLINE vfloat octave_share(const Octave *octave, vfloat blur) {
    const float shortest = 1.75f, whole_from = 4.67f; /* wavelengths, in blurs */
    const float fade = 1 / (1 / shortest - 1 / whole_from);
    return vf_saturate(fade / shortest - blur * (octave->per_blur * fade));
}

/* A tilt of the normal, with the noise's slope added. */
INLINE vvec3 tilted(vvec3 tilt, Noise noise, vfloat amount) {
    return (vvec3){tilt.x - noise.east * amount, tilt.y, tilt.z - noise.north * amount};
}

INLINE bool is_anywhere(vfloat share) {
    return vm_any(vf_less(vf_splat(0), share));
}

/* Level bands in rock, about -1..1. The thickest are `thickness` apart; `blur` is in height. */
INLINE vfloat strata(vfloat height, float thickness, vfloat blur) {
    enum { SIZES = 4 };
    const float thinning = 0.37f;
    vfloat sum = vf_splat(0);
    for (int i = 0; i < SIZES && vm_any(vf_less(blur, vf_splat(1.01f * thickness))); i++, thickness *= thinning) {
        const vfloat at = vf_clamp(height * (1 / thickness), -1e9f, 1e9f), whole = vf_floor(at);
        const vuint below = (vuint)vi_from_float(whole) * HASH_PER_I;
        const vfloat shades = vf_mix(vf_from_int((vint)scrambled(below)),
                                     vf_from_int((vint)scrambled(below + HASH_PER_I)), vf_ramp(at - whole, 0.2f, 0.8f));
        sum += shades * 0x1.4p-32f * vf_saturate(1.5f - blur * (1.5f / thickness));
    }
    return sum;
}
