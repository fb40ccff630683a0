/* Simplex noise that is fixed to the ground. It is computed, not looked up: a gather costs more than a hash. */
#pragma once

#include "raster/shade/natural/fragment.lanes.h"

/* One size of noise, seen from one frame's eye. The eye's place on the lattice is split into a whole part and
 * the rest, so floats stay exact however far it is from the origin. */
typedef struct {
    float per_blur;         /* see octave_share */
    float relief;           /* how much the ground's normal follows it */
    float cosine, sine;     /* of its turn about the vertical; each octave has its own, so no lattice shows */
    float to_lattice[2][3]; /* from (east, up, north); height has a say, or cliffs would be striped */
    int32_t eye_whole[2];
    float eye_rest[2];
} Octave;

typedef struct {
    vfloat value;       /* about -1..1 */
    vfloat east, north; /* its gradient, per wavelength */
} Noise;

#define SKEW 0.36602540378 /* (sqrt 3 - 1) / 2 takes equilateral triangles to half squares */
#define UNSKEW 0.21132486540f

static Octave octave_make(const View *view, double wavelength, int number) {
    const double cosine = cos_degrees(23 + 67.0 * number), sine = sin_degrees(23 + 67.0 * number);
    const Vec3 u = {cosine, 0.45 * sin_degrees(131.0 * number), sine},
               v = {-sine, 0.45 * cos_degrees(131.0 * number), cosine};
    /* Relief that the grid could have held, and does not, is not there. */
    const double cell = max_float(view->cell_x, view->cell_z);
    Octave octave = {.per_blur = (float)(2.8 / wavelength),
                     .relief = (float)(0.09 * clamp_double(1.5 - wavelength / (6 * cell), 0, 1)),
                     .cosine = (float)cosine,
                     .sine = (float)sine};
    for (int i = 0; i < 2; i++) {
        const Vec3 axis = vec3_scale(vec3_advance(i ? v : u, vec3_add(u, v), SKEW), 1 / wavelength);
        const double eye = vec3_dot(axis, view->eye), whole = floor(eye);
        memcpy(octave.to_lattice[i], (float[3]){(float)axis.x, (float)axis.y, (float)axis.z},
               sizeof octave.to_lattice[i]);
        octave.eye_whole[i] = (int32_t)fmod(whole, 0x1p30) + 1013 * number;
        octave.eye_rest[i] = (float)(eye - whole);
    }
    return octave;
}

/* Adds the ramp of one corner, seen from (dx, dy) away. */
INLINE void add_corner(Noise *noise, vuint key, vfloat dx, vfloat dy, bool with_gradient) {
    const vuint bits = (key ^ key >> 15) * 0x2c1b3c6du;
    const vfloat gx = vf_from_int((vint)bits), gy = vf_from_int((vint)(bits << 10));
    const vfloat falloff = vf_positive(0.5f - dx * dx - dy * dy), cubed = falloff * falloff * falloff,
                 ramp = gx * dx + gy * dy;
    const vfloat weight = cubed * falloff, slope = -8.0f * cubed * ramp;
    noise->value += weight * ramp;
    if (!with_gradient) return;
    noise->east += weight * gx + slope * dx;
    noise->north += weight * gy + slope * dy;
}

/* `point` is from the eye. */
INLINE Noise noise_at(const Octave *octave, vvec3 point, bool with_gradient) {
    const uint32_t per_i = 0x9e3779b1u, per_j = 0x85ebca77u;
    const vfloat u = vf_clamp(vvec3_dot(vvec3_splat(octave->to_lattice[0]), point) + octave->eye_rest[0], -1e9f, 1e9f);
    const vfloat v = vf_clamp(vvec3_dot(vvec3_splat(octave->to_lattice[1]), point) + octave->eye_rest[1], -1e9f, 1e9f);
    const vfloat i = vf_floor(u), j = vf_floor(v), s = u - i, t = v - j;
    const vuint key = (vuint)(vi_from_float(i) + octave->eye_whole[0]) * per_i +
                      (vuint)(vi_from_float(j) + octave->eye_whole[1]) * per_j;
    const vfloat dx = s - (s + t) * UNSKEW, dy = t - (s + t) * UNSKEW;
    const vmask along_i = vf_less(t, s);
    const vfloat di = vf_select(along_i, vf_splat(1), vf_splat(0));

    Noise sum = {vf_splat(0), vf_splat(0), vf_splat(0)};
    add_corner(&sum, key, dx, dy, with_gradient);
    add_corner(&sum, (vuint)vi_select(along_i, (vint)(key + per_i), (vint)(key + per_j)), dx - di + UNSKEW,
               dy + di - (1 - UNSKEW), with_gradient);
    add_corner(&sum, key + (per_i + per_j), dx - (1 - 2 * UNSKEW), dy - (1 - 2 * UNSKEW), with_gradient);
    const float scale = 90 * 0x1p-31f, cosine = octave->cosine * scale, sine = octave->sine * scale;
    return (Noise){sum.value * scale, sum.east * cosine - sum.north * sine, sum.east * sine + sum.north * cosine};
}

/* 1 where the octave is large on the screen, falling to exactly 0 before it could shimmer. */
INLINE vfloat octave_share(const Octave *octave, vfloat blur) {
    return vf_saturate(1.6f - blur * octave->per_blur);
}

enum { GROUND_OCTAVES = 11, OUTLAND_OCTAVES = 5, WAVE_OCTAVES = 5 };

/* From the largest to the smallest. */
typedef struct {
    Octave ground[GROUND_OCTAVES], outland[OUTLAND_OCTAVES], waves[WAVE_OCTAVES];
} Octaves;

static void octaves_fill(Octave *octaves, int count, const View *view, double wavelength, double ratio) {
    for (int i = 0; i < count; i++, wavelength /= ratio)
        octaves[i] = octave_make(view, wavelength, i);
}

static void octaves_make(Octaves *octaves, const ShadeJob *job) {
    const double metre = job->natural->metre,
                 size = min_double(terrain_width(job->terrain), terrain_length(job->terrain));
    octaves_fill(octaves->ground, GROUND_OCTAVES, job->view, 1100 * metre, 2.2);
    octaves_fill(octaves->outland, OUTLAND_OCTAVES, job->view, size / 3.5, 2.1);
    octaves_fill(octaves->waves, WAVE_OCTAVES, job->view, 260 * metre, 3.4);
}
