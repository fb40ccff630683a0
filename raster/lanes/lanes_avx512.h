/* Sixteen lanes: AVX-512 F, BW, DQ and VL. */
#pragma once

#define LANES 16
#include "raster/lanes/lanes_types.h"
#include "raster/lanes/lanes_x86.h"

#include <immintrin.h>

typedef __mmask16 vmask;

// clang-format off
INLINE vmask vf_less(vfloat a, vfloat b) { return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ); }
INLINE vmask vf_at_most(vfloat a, vfloat b) { return _mm512_cmp_ps_mask(a, b, _CMP_LE_OQ); }
INLINE vmask vi_less(vint a, vint b) { return _mm512_cmplt_epi32_mask((__m512i)a, (__m512i)b); }
INLINE vmask vi_equal(vint a, vint b) { return _mm512_cmpeq_epi32_mask((__m512i)a, (__m512i)b); }
INLINE vint vi_from_mask(vmask m) { return (vint)_mm512_movm_epi32(m); }
INLINE vmask vm_and(vmask a, vmask b) { return a & b; }
INLINE vmask vm_or(vmask a, vmask b) { return _kor_mask16(a, b); }
INLINE vmask vm_and_not(vmask a, vmask b) { return _kandn_mask16(b, a); }
INLINE unsigned vm_bits(vmask m) { return m; }
INLINE bool vm_any(vmask m) { return vm_bits(m) != 0; }
INLINE int vm_count(vmask m) { return __builtin_popcountll(vm_bits(m)); }
INLINE vfloat vf_select(vmask m, vfloat a, vfloat b) { return _mm512_mask_blend_ps(m, b, a); }
INLINE vint vi_select(vmask m, vint a, vint b) { return (vint)_mm512_mask_blend_epi32(m, (__m512i)b, (__m512i)a); }
INLINE vfloat vf_min(vfloat a, vfloat b) { return _mm512_min_ps(a, b); }
INLINE vfloat vf_max(vfloat a, vfloat b) { return _mm512_max_ps(a, b); }
INLINE vint vi_min(vint a, vint b) { return (vint)_mm512_min_epi32((__m512i)a, (__m512i)b); }
INLINE vint vi_max(vint a, vint b) { return (vint)_mm512_max_epi32((__m512i)a, (__m512i)b); }
INLINE vfloat vf_positive_with(vfloat a, vint b) { return (vfloat)((vint)a | (b & INT32_MIN)); }
INLINE vfloat vf_sqrt(vfloat a) { return _mm512_sqrt_ps(a); }
INLINE vfloat vf_floor(vfloat a) { return _mm512_floor_ps(a); }
INLINE vint vi_permute(vint a, vint lanes) { return (vint)_mm512_permutexvar_epi32((__m512i)lanes, (__m512i)a); }
INLINE unsigned vi_sign_bits(vint a) { return _mm512_movepi32_mask((__m512i)a); }
INLINE vpair vp_min(vpair a, vpair b) { return (vpair)_mm512_min_epi16((__m512i)a, (__m512i)b); }
INLINE vpair vp_max(vpair a, vpair b) { return (vpair)_mm512_max_epi16((__m512i)a, (__m512i)b); }
INLINE vint vp_dot(vpair a, vpair b) { return (vint)_mm512_madd_epi16((__m512i)a, (__m512i)b); }
INLINE vpair vp_select_x(vpair a, vpair b) { return (vpair)(((vint)a & 0xffff) | ((vint)b & ~0xffff)); }
INLINE vupair vp_scale(vupair a, vupair b) { return (vupair)_mm512_mulhi_epu16((__m512i)a, (__m512i)b); }
INLINE vpair vp_swap(vpair a) { return (vpair)((vuint)a << 16 | (vuint)a >> 16); }
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wsign-conversion" /* gcc's own macro trips it at -O0 */
INLINE vint vi_gather(const void *table, vint i) { return (vint)_mm512_i32gather_epi32((__m512i)i, table, 4); }
INLINE vint vi_gather_at_bytes(const void *table, vint i) { return (vint)_mm512_i32gather_epi32((__m512i)i, table, 1); }
#pragma GCC diagnostic pop
// clang-format on

INLINE vint vi_compress(vmask m, vint a) {
    /* Merging into `a`, not into zeros, spares AMD's cores a wait on the register's old value. */
    return (vint)_mm512_mask_compress_epi32((__m512i)a, m, (__m512i)a);
}

/* Of that lane and the next, in each four. */
INLINE __m512 load_eight_pairs(Places at, size_t lane) {
    return _mm512_insertf32x8(_mm512_castps256_ps512(load_four_pairs(at, lane)), load_four_pairs(at, lane + 8), 1);
}

INLINE Squares load_squares_at(Places north, Places south) {
    const __m512 north_a = load_eight_pairs(north, 0), south_a = load_eight_pairs(south, 0);
    const __m512 north_b = load_eight_pairs(north, 2), south_b = load_eight_pairs(south, 2);
    return (Squares){(vint)_mm512_shuffle_ps(north_a, north_b, 0x88), (vint)_mm512_shuffle_ps(north_a, north_b, 0xdd),
                     (vint)_mm512_shuffle_ps(south_a, south_b, 0x88), (vint)_mm512_shuffle_ps(south_a, south_b, 0xdd)};
}

INLINE void store_pixel_rows(uint8_t *target, ptrdiff_t stride, vint pixels) {
    const __m128i drop_fourths = _mm_setr_epi8(0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, 3, 7, 11, 15);
    const __m512i rows = _mm512_shuffle_epi8((__m512i)pixels, _mm512_broadcast_i32x4(drop_fourths));
    _mm_storeu_si128((void *)target, _mm512_castsi512_si128(rows));
    _mm_storeu_si128((void *)(target + stride), _mm512_extracti32x4_epi32(rows, 1));
    _mm_storeu_si128((void *)(target + 2 * stride), _mm512_extracti32x4_epi32(rows, 2));
    _mm_storeu_si128((void *)(target + 3 * stride), _mm512_extracti32x4_epi32(rows, 3));
}
