/* Plain vector code for the operations that SSE2 lacks. Other CPUs use it too. */
#pragma once

// clang-format off
INLINE vint vi_select(vmask m, vint a, vint b) { return (a & m) | (b & ~m); }
INLINE vfloat vf_select(vmask m, vfloat a, vfloat b) { return (vfloat)vi_select(m, (vint)a, (vint)b); }
INLINE vint vi_min(vint a, vint b) { return vi_select(a < b, a, b); }
INLINE vint vi_max(vint a, vint b) { return vi_select(a > b, a, b); }
INLINE vint vi_permute(vint a, vint lanes) { return (vint){a[lanes[0]], a[lanes[1]], a[lanes[2]], a[lanes[3]]}; }
// clang-format on

INLINE vfloat vf_floor(vfloat a) {
    const vint truncated = __builtin_convertvector(a, vint);
    return __builtin_convertvector(truncated + (__builtin_convertvector(truncated, vfloat) > a), vfloat);
}

INLINE vint vi_compress(vmask m, vint a) {
    const vint closed_3 = vi_select((vint){0, 0, ~m[2], 0}, SHUFFLED(a, a, 0, 1, 3, 3), a);
    const vint closed_2 = vi_select((vint){0, ~m[1], ~m[1], 0}, SHUFFLED(closed_3, closed_3, 0, 2, 3, 3), closed_3);
    return vi_select(~SHUFFLED(m, m, 0, 0, 0, 0), SHUFFLED(closed_2, closed_2, 1, 2, 3, 3), closed_2);
}

INLINE void store_pixel_rows(uint8_t *target, ptrdiff_t stride, vint pixels) {
    (void)stride;
    for (size_t i = 0; i < 4; i++)
        memcpy(target + 3 * i, &(int32_t){pixels[i]}, 4);
}
