/* Four lanes on any other CPU. Part of lanes_baseline.h. */
#pragma once

#include "raster/lanes/lanes_emulated.h"

#include <math.h>

// clang-format off
INLINE unsigned vm_bits(vmask m) { m &= (vint){1, 2, 4, 8}; return (unsigned)(m[0] | m[1] | m[2] | m[3]); }
INLINE vfloat vf_min(vfloat a, vfloat b) { return vf_select(a < b, a, b); }
INLINE vfloat vf_max(vfloat a, vfloat b) { return vf_select(a > b, a, b); }
INLINE vfloat vf_sqrt(vfloat a) { return (vfloat){sqrtf(a[0]), sqrtf(a[1]), sqrtf(a[2]), sqrtf(a[3])}; }
INLINE bool vm_any(vmask m) { return vm_bits(m) != 0; }
INLINE int vm_count(vmask m) { return -(m[0] + m[1] + m[2] + m[3]); }
INLINE vpair vp_min(vpair a, vpair b) { return (vpair)vi_select((vmask)(a < b), (vint)a, (vint)b); }
INLINE vpair vp_max(vpair a, vpair b) { return (vpair)vi_select((vmask)(a > b), (vint)a, (vint)b); }
INLINE vpair vp_swap(vpair a) { return (vpair)((vuint)a << 16 | (vuint)a >> 16); }
// clang-format on

INLINE vint vp_dot(vpair a, vpair b) {
    return ((vint)a >> 16) * ((vint)b >> 16) + ((vint)vp_swap(a) >> 16) * ((vint)vp_swap(b) >> 16);
}

INLINE vupair vp_scale(vupair a, vupair b) {
    const vuint low = ((vuint)a & 0xffff) * ((vuint)b & 0xffff), high = ((vuint)a >> 16) * ((vuint)b >> 16);
    return (vupair)(low >> 16 | (high & 0xffff0000));
}

INLINE vint load_words(Places at, int word) {
    return (vint)(vuint){place_of(at, 0)[word], place_of(at, 1)[word], place_of(at, 2)[word], place_of(at, 3)[word]};
}

INLINE Squares load_squares_at(Places north, Places south) {
    return (Squares){load_words(north, 0), load_words(north, 1), load_words(south, 0), load_words(south, 1)};
}
