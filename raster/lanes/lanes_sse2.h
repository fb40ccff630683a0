/* Four lanes on x86-64. Part of lanes_baseline.h. */
#pragma once

#include "raster/lanes/lanes_emulated.h"
#include "raster/lanes/lanes_x86.h"

#include <emmintrin.h>

// clang-format off
INLINE unsigned vm_bits(vmask m) { return (unsigned)_mm_movemask_ps((__m128)m); }
INLINE vfloat vf_min(vfloat a, vfloat b) { return _mm_min_ps(a, b); }
INLINE vfloat vf_max(vfloat a, vfloat b) { return _mm_max_ps(a, b); }
INLINE vfloat vf_sqrt(vfloat a) { return _mm_sqrt_ps(a); }
INLINE vpair vp_min(vpair a, vpair b) { return (vpair)_mm_min_epi16((__m128i)a, (__m128i)b); }
INLINE vpair vp_max(vpair a, vpair b) { return (vpair)_mm_max_epi16((__m128i)a, (__m128i)b); }
INLINE vint vp_dot(vpair a, vpair b) { return (vint)_mm_madd_epi16((__m128i)a, (__m128i)b); }
INLINE vupair vp_scale(vupair a, vupair b) { return (vupair)_mm_mulhi_epu16((__m128i)a, (__m128i)b); }
INLINE vpair vp_swap(vpair a) { return (vpair)_mm_shufflehi_epi16(_mm_shufflelo_epi16((__m128i)a, 0xb1), 0xb1); }
INLINE bool vm_any(vmask m) { return vm_bits(m) != 0; }
INLINE int vm_count(vmask m) { return (int)(0x4332322132212110 >> 4 * vm_bits(m) & 7); } /* a digit for each mask */
// clang-format on

INLINE Squares load_squares_at(Places north, Places south) {
    const vint north_a = (vint)load_two_pairs(north, 0), south_a = (vint)load_two_pairs(south, 0);
    const vint north_b = (vint)load_two_pairs(north, 2), south_b = (vint)load_two_pairs(south, 2);
    return (Squares){SHUFFLED(north_a, north_b, 0, 2, 4, 6), SHUFFLED(north_a, north_b, 1, 3, 5, 7),
                     SHUFFLED(south_a, south_b, 0, 2, 4, 6), SHUFFLED(south_a, south_b, 1, 3, 5, 7)};
}
