/* The vectors of the tier being compiled, which the Makefile names, and what is built on them.
 * Every operation gives the same bits in every lane of every tier. */
#pragma once

#if defined(TIER_avx512)
#include "raster/lanes/lanes_avx512.h"
#define OF_TIER(name) name##_avx512
#elif defined(TIER_avx2)
#include "raster/lanes/lanes_avx2.h"
#define OF_TIER(name) name##_avx2
#else
#include "raster/lanes/lanes_baseline.h"
#define OF_TIER(name) name##_baseline
#endif

enum { ALL_LANES = (1 << LANES) - 1 }; /* as vm_bits */

// clang-format off
INLINE vfloat vf_splat(float value) { return value - (vfloat){0}; }
INLINE vint vi_splat(int32_t value) { return value + (vint){0}; }
INLINE vfloat vf_load(const float *from) { vfloat v; memcpy(&v, from, sizeof v); return v; }
INLINE vint vi_load(const int32_t *from) { vint v; memcpy(&v, from, sizeof v); return v; }
INLINE void vf_store(float *to, vfloat v) { memcpy(to, &v, sizeof v); }
INLINE void vi_store(int32_t *to, vint v) { memcpy(to, &v, sizeof v); }
INLINE vfloat vf_from_int(vint v) { return __builtin_convertvector(v, vfloat); }
INLINE vfloat vf_abs(vfloat v) { return (vfloat)((vint)v & INT32_MAX); }
// clang-format on

/* Toward zero. CPUs disagree outside the range of an int, so clamp first. */
INLINE vint vi_from_float(vfloat v) {
    return __builtin_convertvector(v, vint);
}

/* To nearest, ties to even, for |v| <= 2^22: the sum has no bits left below the units. */
INLINE vint vi_round(vfloat v) {
    const vfloat shift = vf_splat(0x1.8p23f);
    return (vint)(v + shift) - (vint)shift;
}

/* The low 16 bits of that less `origin`, and nonsense above them. `origin` must be even, or ties would change. */
INLINE vint vi_round_low_half(vfloat v, int origin) {
    return (vint)(v + (0x1.8p23f - (float)(origin & 0xffff)));
}

/* NaN gives `low`. */
INLINE vfloat vf_clamp(vfloat v, float low, float high) {
    return vf_min(vf_max(v, vf_splat(low)), vf_splat(high));
}

/* 0, 1, 2, ... */
INLINE vint vi_lane_numbers(void) {
    static const int32_t numbers[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return vi_load(numbers);
}

/* The first `count` lanes, or all if there are fewer. */
INLINE vmask vm_first(int count) {
    return vi_less(vi_lane_numbers(), vi_splat(count));
}

INLINE bool vm_all(vmask m) {
    return vm_bits(m) == ALL_LANES;
}

/* For load_squares and the like. Loading them is quicker than picking them out of a register. */
INLINE void store_indices(uint32_t indices[LANES], vint values) {
    vi_store((int32_t *)indices, values);
    __asm__("" : "+m"(*(uint32_t(*)[LANES])indices));
}

/* north[index], south[index] and the word after each. */
INLINE Squares load_squares(const uint32_t *north, const uint32_t *south, const uint32_t *indices) {
    return load_squares_at((Places){.table = north, .indices = indices}, (Places){.table = south, .indices = indices});
}

/* For squares that are not all in one table. Each has rows of `pitch` words. */
INLINE Squares load_scattered_squares(const uint32_t *const north_wests[LANES], int pitch) {
    return load_squares_at((Places){.is_scattered = true, .starts = north_wests},
                           (Places){.is_scattered = true, .starts = north_wests, .offset = pitch});
}

/* Takes the lowest lane out of a vm_bits result, which must have one. */
INLINE int take_lane(unsigned *bits) {
    const int lane = __builtin_ctz(*bits);
    *bits &= *bits - 1;
    return lane;
}

typedef struct {
    vfloat x, y, z;
} vvec3;

INLINE vfloat vvec3_dot(vvec3 a, vvec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

INLINE vvec3 vvec3_splat(const float v[3]) {
    return (vvec3){vf_splat(v[0]), vf_splat(v[1]), vf_splat(v[2])};
}

INLINE vvec3 vvec3_scale(vvec3 v, vfloat factor) {
    return (vvec3){v.x * factor, v.y * factor, v.z * factor};
}

INLINE vvec3 vvec3_add(vvec3 a, vvec3 b) {
    return (vvec3){a.x + b.x, a.y + b.y, a.z + b.z};
}
