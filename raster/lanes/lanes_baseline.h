/* Four lanes: SSE2, which every x86-64 has, or what the compiler makes of plain vectors elsewhere (NEON). */
#pragma once

#define LANES 4
#define EVEN_LANES 0, 2, 4, 6
#define ODD_LANES 1, 3, 5, 7
#include "raster/lanes/lanes_types.h"

typedef vint vmask; /* all ones or all zeros */

// clang-format off
INLINE vmask vf_less(vfloat a, vfloat b) { return a < b; }
INLINE vmask vf_at_most(vfloat a, vfloat b) { return a <= b; }
INLINE vmask vi_less(vint a, vint b) { return a < b; }
INLINE vmask vi_equal(vint a, vint b) { return a == b; }
INLINE vmask vm_and(vmask a, vmask b) { return a & b; }
INLINE vmask vm_or(vmask a, vmask b) { return a | b; }
INLINE vmask vm_and_not(vmask a, vmask b) { return a & ~b; }
INLINE vint vi_select(vmask m, vint a, vint b) { return (a & m) | (b & ~m); }
INLINE vfloat vf_select(vmask m, vfloat a, vfloat b) { return (vfloat)vi_select(m, (vint)a, (vint)b); }
INLINE vint vi_min(vint a, vint b) { return vi_select(a < b, a, b); }
INLINE vint vi_max(vint a, vint b) { return vi_select(a > b, a, b); }
INLINE vint vi_permute(vint a, vint lanes) { return (vint){a[lanes[0]], a[lanes[1]], a[lanes[2]], a[lanes[3]]}; }

#ifdef __SSE2__
#include <emmintrin.h>
INLINE unsigned vm_bits(vmask m) { return (unsigned)_mm_movemask_ps((__m128)m); }
INLINE vfloat vf_min(vfloat a, vfloat b) { return _mm_min_ps(a, b); }
INLINE vfloat vf_max(vfloat a, vfloat b) { return _mm_max_ps(a, b); }
INLINE vfloat vf_sqrt(vfloat a) { return _mm_sqrt_ps(a); }
#else
#include <math.h>
INLINE unsigned vm_bits(vmask m) { m &= (vint){1, 2, 4, 8}; return (unsigned)(m[0] | m[1] | m[2] | m[3]); }
INLINE vfloat vf_min(vfloat a, vfloat b) { return vf_select(a < b, a, b); }
INLINE vfloat vf_max(vfloat a, vfloat b) { return vf_select(a > b, a, b); }
INLINE vfloat vf_sqrt(vfloat a) { return (vfloat){sqrtf(a[0]), sqrtf(a[1]), sqrtf(a[2]), sqrtf(a[3])}; }
#endif
// clang-format on

INLINE vfloat vf_floor(vfloat a) {
    const vint truncated = __builtin_convertvector(a, vint);
    return __builtin_convertvector(truncated + (__builtin_convertvector(truncated, vfloat) > a), vfloat);
}

INLINE vint vi_gather(const void *table, vint index) {
    typedef int32_t __attribute__((may_alias)) word;
    const word *words = table;
    return (vint){words[index[0]], words[index[1]], words[index[2]], words[index[3]]};
}

INLINE vint vi_gather_at_bytes(const void *table, vint index) {
    int32_t words[LANES];
    for (int lane = 0; lane < LANES; lane++)
        memcpy(&words[lane], (const char *)table + index[lane], sizeof *words);
    return (vint){words[0], words[1], words[2], words[3]};
}

INLINE vint vi_compress(vmask m, vint a) {
    const vint closed_3 = vi_select((vint){0, 0, ~m[2], 0}, __builtin_shufflevector(a, a, 0, 1, 3, 3), a);
    const vint closed_2 =
        vi_select((vint){0, ~m[1], ~m[1], 0}, __builtin_shufflevector(closed_3, closed_3, 0, 2, 3, 3), closed_3);
    return vi_select(~__builtin_shufflevector(m, m, 0, 0, 0, 0),
                     __builtin_shufflevector(closed_2, closed_2, 1, 2, 3, 3), closed_2);
}

INLINE void store_pixel_rows(uint8_t *target, ptrdiff_t stride, vint pixels) {
    (void)stride;
    for (size_t i = 0; i < 4; i++)
        memcpy(target + 3 * i, &(int32_t){pixels[i]}, 4);
}
