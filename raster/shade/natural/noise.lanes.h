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

/* Ten of a hash's bits as a number from -1 to 1. There are three such: 0, 1 and 2. */
INLINE vfloat die(vuint bits, int which) {
    return vf_from_int((vint)(bits << (10 * which))) * 0x1p-31f;
}

/* A point's coordinate on one axis of an octave's lattice, less the origin's whole part. */
INLINE vfloat along_axis(const Octave *octave, const LatticePlace *origin, vvec3 point, int axis) {
    return vf_clamp(vvec3_dot(vvec3_splat(octave->to_lattice[axis]), point) + origin->rest[axis], -1e9f, 1e9f);
}

/* On an octave's own axes, which are turned from east and north. The unit is its wavelength. */
typedef struct {
    vfloat x, y;
} Offset;

INLINE Offset unskewed(vfloat s, vfloat t) {
    return (Offset){s - (s + t) * UNSKEW, t - (s + t) * UNSKEW};
}

INLINE vuint lattice_key(const LatticePlace *origin, vfloat i, vfloat j) {
    return (vuint)(vi_from_float(i) + origin->whole[0]) * HASH_PER_I +
           (vuint)(vi_from_float(j) + origin->whole[1]) * HASH_PER_J;
}

/* One corner of the lattice's triangle around a point. */
typedef struct {
    vuint bits;
    Offset to_point;
    vfloat falloff; /* 0.5 at the corner, and 0 at the far side */
} Corner;

typedef struct {
    Corner of[3];
} Corners;

INLINE Corner corner_of(vuint key, vfloat dx, vfloat dy) {
    return (Corner){scrambled(key), {dx, dy}, vf_positive(0.5f - dx * dx - dy * dy)};
}

/* `point` is from `origin`. */
INLINE Corners corners_at(const Octave *octave, const LatticePlace *origin, vvec3 point) {
    const vfloat u = along_axis(octave, origin, point, 0), v = along_axis(octave, origin, point, 1);
    const vfloat i = vf_floor(u), j = vf_floor(v), s = u - i, t = v - j;
    const vuint key = lattice_key(origin, i, j);
    const Offset d = unskewed(s, t);
    const vmask along_i = vf_less(t, s);
    const vfloat di = vf_select(along_i, vf_splat(1), vf_splat(0));
    const vuint next = (vuint)vi_select(along_i, (vint)(key + HASH_PER_I), (vint)(key + HASH_PER_J));
    return (Corners){{corner_of(key, d.x, d.y), corner_of(next, d.x - di + UNSKEW, d.y + di - (1 - UNSKEW)),
                      corner_of(key + (HASH_PER_I + HASH_PER_J), d.x - (1 - 2 * UNSKEW), d.y - (1 - 2 * UNSKEW))}};
}

/* Each corner adds a ramp of its own. */
INLINE Noise noise_among(const Octave *octave, const Corners *corners, bool with_gradient) {
    vfloat value = vf_splat(0), x = value, y = value;
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        const Corner *corner = &corners->of[i];
        const vfloat gx = vf_from_int((vint)corner->bits), gy = vf_from_int((vint)(corner->bits << 10));
        const vfloat cubed = corner->falloff * corner->falloff * corner->falloff,
                     ramp = gx * corner->to_point.x + gy * corner->to_point.y;
        const vfloat weight = cubed * corner->falloff, slope = -8.0f * cubed * ramp;
        value += weight * ramp;
        if (!with_gradient) continue;
        x += weight * gx + slope * corner->to_point.x;
        y += weight * gy + slope * corner->to_point.y;
    }
    const float scale = 90 * 0x1p-31f, cosine = octave->cosine * scale, sine = octave->sine * scale;
    return (Noise){value * scale, x * cosine - y * sine, x * sine + y * cosine};
}

INLINE Noise noise_at(const Octave *octave, const LatticePlace *origin, vvec3 point, bool with_gradient) {
    const Corners corners = corners_at(octave, origin, point);
    return noise_among(octave, &corners, with_gradient);
}

/* Parallel ridges, which fork and end where the corners' phases disagree. */
typedef struct {
    vfloat height; /* -1..1 */
    vfloat slope;  /* -1..1, in the direction in which they follow one another */
} Ridges;

/* (east, north) is that direction, times the number of them in one of the octave's wavelengths. */
INLINE Ridges ridges_among(const Octave *octave, const Corners *corners, vfloat east, vfloat north) {
    const float weights = 0.235f; /* their sum, which is nearly the same everywhere */
    const vfloat x = east * octave->cosine + north * octave->sine, y = north * octave->cosine - east * octave->sine;
    vfloat from_crest = vf_splat(0), slope = from_crest;
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        const Corner *corner = &corners->of[i];
        const vfloat turns = x * corner->to_point.x + y * corner->to_point.y + die(corner->bits, 2);
        const vfloat phase = turns - vf_floor(turns) - 0.5f, weight = vf_square(corner->falloff);
        from_crest += weight * (vf_abs(phase) - 0.25f);
        slope += weight * phase * (vf_abs(phase) - 0.5f);
    }
    return (Ridges){from_crest * (-4 / weights), slope * (16 / weights)};
}

/* The lattice's cell around a point, for what is scattered one to a cell. */
typedef struct {
    vuint bits;
    Offset from_middle;
} Plot;

#define PLOT_RADIUS 0.353f /* of the largest circle in one */

INLINE Plot plot_at(const Octave *octave, const LatticePlace *origin, vvec3 point, uint32_t salt) {
    const vfloat u = along_axis(octave, origin, point, 0), v = along_axis(octave, origin, point, 1);
    const vfloat i = vf_floor(u), j = vf_floor(v);
    return (Plot){scrambled(scrambled(lattice_key(origin, i, j) + salt)), unskewed(u - i - 0.5f, v - j - 0.5f)};
}

/* An offset as a level vector of the world. */
INLINE vvec3 offset_in_world(const Octave *octave, Offset d) {
    return (vvec3){d.x * octave->cosine - d.y * octave->sine, vf_splat(0), d.x * octave->sine + d.y * octave->cosine};
}

/* 1 where the octave is large on the screen, falling to exactly 0 before it could shimmer. `blur` is the size of the
 * smallest thing that shows. */
INLINE vfloat octave_share(const Octave *octave, vfloat blur) {
    const float shortest = 1.85f, whole_from = 3.6f; /* wavelengths, in blurs */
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
