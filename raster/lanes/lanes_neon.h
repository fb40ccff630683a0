/* Four lanes on aarch64. Part of lanes_baseline.h. */
#pragma once

#include <arm_neon.h>

// clang-format off
INLINE unsigned vm_bits(vmask m) { return (unsigned)vaddvq_s32(m & (vint){1, 2, 4, 8}); }
INLINE bool vm_any(vmask m) { return vgetq_lane_u64((uint64x2_t)vpmaxq_u32((vuint)m, (vuint)m), 0) != 0; }
INLINE int vm_count(vmask m) { return -vaddvq_s32(m); }
INLINE vint vi_select(vmask m, vint a, vint b) { return vbslq_s32((vuint)m, a, b); }
INLINE vfloat vf_select(vmask m, vfloat a, vfloat b) { return vbslq_f32((vuint)m, a, b); }
INLINE vint vi_min(vint a, vint b) { return vminq_s32(a, b); }
INLINE vint vi_max(vint a, vint b) { return vmaxq_s32(a, b); }
/* NEON's own minimum and maximum treat NaN and -0 differently from x86's. */
INLINE vfloat vf_min(vfloat a, vfloat b) { return vbslq_f32(vcltq_f32(a, b), a, b); }
INLINE vfloat vf_max(vfloat a, vfloat b) { return vbslq_f32(vcgtq_f32(a, b), a, b); }
INLINE vfloat vf_sqrt(vfloat a) { return vsqrtq_f32(a); }
INLINE vfloat vf_floor(vfloat a) { return vrndmq_f32(a); }
INLINE vpair vp_min(vpair a, vpair b) { return vminq_s16(a, b); }
INLINE vpair vp_max(vpair a, vpair b) { return vmaxq_s16(a, b); }
INLINE vpair vp_swap(vpair a) { return vrev32q_s16(a); }
// clang-format on

INLINE vint vp_dot(vpair a, vpair b) {
    return vpaddq_s32(vmull_s16(vget_low_s16(a), vget_low_s16(b)), vmull_high_s16(a, b));
}

INLINE vupair vp_scale(vupair a, vupair b) {
    return vuzp2q_u16((vupair)vmull_u16(vget_low_u16(a), vget_low_u16(b)), (vupair)vmull_high_u16(a, b));
}

/* Byte i of the result is byte number `bytes[i]` of `a`. */
INLINE vint pick_bytes(vint a, uint8x16_t bytes) {
    return (vint)vqtbl1q_u8((uint8x16_t)a, bytes);
}

INLINE vint vi_permute(vint a, vint lanes) {
    return pick_bytes(a, (uint8x16_t)(lanes * 0x04040404 + 0x03020100));
}

/* For each choice of lanes, the chosen lanes' bytes. */
static const uint8_t CHOSEN_BYTES[1 << LANES][4 * LANES] = {{0, 1, 2, 3},
                                                            {0, 1, 2, 3},
                                                            {4, 5, 6, 7},
                                                            {0, 1, 2, 3, 4, 5, 6, 7},
                                                            {8, 9, 10, 11},
                                                            {0, 1, 2, 3, 8, 9, 10, 11},
                                                            {4, 5, 6, 7, 8, 9, 10, 11},
                                                            {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11},
                                                            {12, 13, 14, 15},
                                                            {0, 1, 2, 3, 12, 13, 14, 15},
                                                            {4, 5, 6, 7, 12, 13, 14, 15},
                                                            {0, 1, 2, 3, 4, 5, 6, 7, 12, 13, 14, 15},
                                                            {8, 9, 10, 11, 12, 13, 14, 15},
                                                            {0, 1, 2, 3, 8, 9, 10, 11, 12, 13, 14, 15},
                                                            {4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15},
                                                            {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}};

INLINE vint vi_compress(vmask m, vint a) {
    return pick_bytes(a, vld1q_u8(CHOSEN_BYTES[vm_bits(m)]));
}

INLINE vint load_two_pairs(Places at, size_t lane) {
    return (vint)vcombine_u32(vld1_u32(place_of(at, lane)), vld1_u32(place_of(at, lane + 1)));
}

INLINE Squares load_squares_at(Places north, Places south) {
    const vint north_a = load_two_pairs(north, 0), south_a = load_two_pairs(south, 0);
    const vint north_b = load_two_pairs(north, 2), south_b = load_two_pairs(south, 2);
    return (Squares){vuzp1q_s32(north_a, north_b), vuzp2q_s32(north_a, north_b), vuzp1q_s32(south_a, south_b),
                     vuzp2q_s32(south_a, south_b)};
}

INLINE void store_pixel_rows(uint8_t *target, ptrdiff_t stride, vint pixels) {
    const uint8x16_t drop_fourths = {0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, 3, 7, 11, 15};
    vst1q_u8(target, (uint8x16_t)pick_bytes(pixels, drop_fourths));
}
