/* Eight lanes: AVX2, with BMI2. */
#pragma once

#define LANES 8
#define EVEN_LANES 0, 2, 4, 6, 8, 10, 12, 14
#define ODD_LANES 1, 3, 5, 7, 9, 11, 13, 15
#include "raster/lanes/lanes_types.h"

#include <immintrin.h>

typedef vint vmask; /* all ones or all zeros */

// clang-format off
INLINE vmask vf_less(vfloat a, vfloat b) { return a < b; }
INLINE vmask vf_at_most(vfloat a, vfloat b) { return a <= b; }
INLINE vmask vi_less(vint a, vint b) { return a < b; }
INLINE vmask vi_equal(vint a, vint b) { return a == b; }
INLINE vmask vm_and(vmask a, vmask b) { return a & b; }
INLINE vmask vm_or(vmask a, vmask b) { return a | b; }
INLINE vmask vm_and_not(vmask a, vmask b) { return a & ~b; }
INLINE unsigned vm_bits(vmask m) { return (unsigned)_mm256_movemask_ps((__m256)m); }
INLINE vfloat vf_select(vmask m, vfloat a, vfloat b) { return _mm256_blendv_ps(b, a, (__m256)m); }
INLINE vint vi_select(vmask m, vint a, vint b) { return (vint)vf_select(m, (vfloat)a, (vfloat)b); }
INLINE vfloat vf_min(vfloat a, vfloat b) { return _mm256_min_ps(a, b); }
INLINE vfloat vf_max(vfloat a, vfloat b) { return _mm256_max_ps(a, b); }
INLINE vint vi_min(vint a, vint b) { return (vint)_mm256_min_epi32((__m256i)a, (__m256i)b); }
INLINE vint vi_max(vint a, vint b) { return (vint)_mm256_max_epi32((__m256i)a, (__m256i)b); }
INLINE vfloat vf_sqrt(vfloat a) { return _mm256_sqrt_ps(a); }
INLINE vfloat vf_floor(vfloat a) { return _mm256_floor_ps(a); }
INLINE vint vi_permute(vint a, vint lanes) { return (vint)_mm256_permutevar8x32_epi32((__m256i)a, (__m256i)lanes); }
INLINE vint vi_gather(const void *table, vint i) { return (vint)_mm256_i32gather_epi32(table, (__m256i)i, 4); }
INLINE vint vi_gather_at_bytes(const void *table, vint i) { return (vint)_mm256_i32gather_epi32(table, (__m256i)i, 1); }
// clang-format on

/* For each choice among four lanes, the chosen lanes' numbers, a byte each. */
static const uint32_t CHOSEN_OF_FOUR[16] = {0,    0,      0x01,   0x0100,   0x02,   0x0200,   0x0201,   0x020100,
                                            0x03, 0x0300, 0x0301, 0x030100, 0x0302, 0x030200, 0x030201, 0x03020100};

INLINE vint vi_compress(vmask m, vint a) {
    const unsigned low = vm_bits(m) % 16, high = vm_bits(m) / 16;
    const uint64_t chosen = CHOSEN_OF_FOUR[low] | (uint64_t)(CHOSEN_OF_FOUR[high] + 0x04040404)
                                                      << 8 * __builtin_popcount(low);
    return (vint)_mm256_permutevar8x32_epi32((__m256i)a, _mm256_cvtepu8_epi32(_mm_cvtsi64_si128((int64_t)chosen)));
}

INLINE void store_pixel_rows(uint8_t *target, ptrdiff_t stride, vint pixels) {
    const __m128i drop_fourths = _mm_setr_epi8(0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, 3, 7, 11, 15);
    const __m256i rows = _mm256_shuffle_epi8((__m256i)pixels, _mm256_broadcastsi128_si256(drop_fourths));
    _mm_storeu_si128((void *)target, _mm256_castsi256_si128(rows));
    _mm_storeu_si128((void *)(target + stride), _mm256_extracti128_si256(rows, 1));
}
