/* Eight lanes: AVX2, with BMI2. */
#pragma once

#define LANES 8
#include "raster/lanes/lanes_types.h"
#include "raster/lanes/lanes_x86.h"

#include <immintrin.h>

typedef vint vmask; /* all ones or all zeros */

// clang-format off
INLINE vmask vf_less(vfloat a, vfloat b) { return a < b; }
INLINE vmask vf_at_most(vfloat a, vfloat b) { return a <= b; }
INLINE vmask vi_less(vint a, vint b) { return a < b; }
INLINE vmask vi_equal(vint a, vint b) { return a == b; }
INLINE vint vi_from_mask(vmask m) { return m; }
INLINE vmask vm_and(vmask a, vmask b) { return a & b; }
INLINE vmask vm_or(vmask a, vmask b) { return a | b; }
INLINE vmask vm_and_not(vmask a, vmask b) { return a & ~b; }
INLINE unsigned vm_bits(vmask m) { return (unsigned)_mm256_movemask_ps((__m256)m); }
INLINE bool vm_any(vmask m) { return vm_bits(m) != 0; }
INLINE int vm_count(vmask m) { return __builtin_popcountll(vm_bits(m)); }
INLINE vfloat vf_select(vmask m, vfloat a, vfloat b) { return _mm256_blendv_ps(b, a, (__m256)m); }
INLINE vint vi_select(vmask m, vint a, vint b) { return (vint)vf_select(m, (vfloat)a, (vfloat)b); }
INLINE vfloat vf_min(vfloat a, vfloat b) { return _mm256_min_ps(a, b); }
INLINE vfloat vf_max(vfloat a, vfloat b) { return _mm256_max_ps(a, b); }
INLINE vint vi_min(vint a, vint b) { return (vint)_mm256_min_epi32((__m256i)a, (__m256i)b); }
INLINE vint vi_max(vint a, vint b) { return (vint)_mm256_max_epi32((__m256i)a, (__m256i)b); }
INLINE vfloat vf_positive_with(vfloat a, vint b) { return (vfloat)_mm256_sign_epi32((__m256i)a, (__m256i)b); }
INLINE vfloat vf_sqrt(vfloat a) { return _mm256_sqrt_ps(a); }
INLINE vfloat vf_floor(vfloat a) { return _mm256_floor_ps(a); }
INLINE vint vi_permute(vint a, vint lanes) { return (vint)_mm256_permutevar8x32_epi32((__m256i)a, (__m256i)lanes); }
INLINE vint vi_gather(const void *table, vint i) { return (vint)_mm256_i32gather_epi32(table, (__m256i)i, 4); }
INLINE vint vi_gather_at_bytes(const void *table, vint i) { return (vint)_mm256_i32gather_epi32(table, (__m256i)i, 1); }
INLINE unsigned vi_sign_bits(vint a) { return vm_bits(a); }
INLINE vpair vp_min(vpair a, vpair b) { return (vpair)_mm256_min_epi16((__m256i)a, (__m256i)b); }
INLINE vpair vp_max(vpair a, vpair b) { return (vpair)_mm256_max_epi16((__m256i)a, (__m256i)b); }
INLINE vint vp_dot(vpair a, vpair b) { return (vint)_mm256_madd_epi16((__m256i)a, (__m256i)b); }
INLINE vpair vp_select_x(vpair a, vpair b) { return (vpair)_mm256_blend_epi16((__m256i)a, (__m256i)b, 0xaa); }
INLINE vupair vp_scale(vupair a, vupair b) { return (vupair)_mm256_mulhi_epu16((__m256i)a, (__m256i)b); }
INLINE vpair vp_swap(vpair a) {
    return SHUFFLED(a, a, 1, 0, 3, 2, 5, 4, 7, 6, 9, 8, 11, 10, 13, 12, 15, 14);
}
// clang-format on

/* For each choice of lanes, the chosen lanes' numbers, as hexadecimal digits from the right. */
static const uint32_t CHOSEN_LANES[1 << LANES] = {
    0x00000000, 0x00000000, 0x00000001, 0x00000010, 0x00000002, 0x00000020, 0x00000021, 0x00000210, 0x00000003,
    0x00000030, 0x00000031, 0x00000310, 0x00000032, 0x00000320, 0x00000321, 0x00003210, 0x00000004, 0x00000040,
    0x00000041, 0x00000410, 0x00000042, 0x00000420, 0x00000421, 0x00004210, 0x00000043, 0x00000430, 0x00000431,
    0x00004310, 0x00000432, 0x00004320, 0x00004321, 0x00043210, 0x00000005, 0x00000050, 0x00000051, 0x00000510,
    0x00000052, 0x00000520, 0x00000521, 0x00005210, 0x00000053, 0x00000530, 0x00000531, 0x00005310, 0x00000532,
    0x00005320, 0x00005321, 0x00053210, 0x00000054, 0x00000540, 0x00000541, 0x00005410, 0x00000542, 0x00005420,
    0x00005421, 0x00054210, 0x00000543, 0x00005430, 0x00005431, 0x00054310, 0x00005432, 0x00054320, 0x00054321,
    0x00543210, 0x00000006, 0x00000060, 0x00000061, 0x00000610, 0x00000062, 0x00000620, 0x00000621, 0x00006210,
    0x00000063, 0x00000630, 0x00000631, 0x00006310, 0x00000632, 0x00006320, 0x00006321, 0x00063210, 0x00000064,
    0x00000640, 0x00000641, 0x00006410, 0x00000642, 0x00006420, 0x00006421, 0x00064210, 0x00000643, 0x00006430,
    0x00006431, 0x00064310, 0x00006432, 0x00064320, 0x00064321, 0x00643210, 0x00000065, 0x00000650, 0x00000651,
    0x00006510, 0x00000652, 0x00006520, 0x00006521, 0x00065210, 0x00000653, 0x00006530, 0x00006531, 0x00065310,
    0x00006532, 0x00065320, 0x00065321, 0x00653210, 0x00000654, 0x00006540, 0x00006541, 0x00065410, 0x00006542,
    0x00065420, 0x00065421, 0x00654210, 0x00006543, 0x00065430, 0x00065431, 0x00654310, 0x00065432, 0x00654320,
    0x00654321, 0x06543210, 0x00000007, 0x00000070, 0x00000071, 0x00000710, 0x00000072, 0x00000720, 0x00000721,
    0x00007210, 0x00000073, 0x00000730, 0x00000731, 0x00007310, 0x00000732, 0x00007320, 0x00007321, 0x00073210,
    0x00000074, 0x00000740, 0x00000741, 0x00007410, 0x00000742, 0x00007420, 0x00007421, 0x00074210, 0x00000743,
    0x00007430, 0x00007431, 0x00074310, 0x00007432, 0x00074320, 0x00074321, 0x00743210, 0x00000075, 0x00000750,
    0x00000751, 0x00007510, 0x00000752, 0x00007520, 0x00007521, 0x00075210, 0x00000753, 0x00007530, 0x00007531,
    0x00075310, 0x00007532, 0x00075320, 0x00075321, 0x00753210, 0x00000754, 0x00007540, 0x00007541, 0x00075410,
    0x00007542, 0x00075420, 0x00075421, 0x00754210, 0x00007543, 0x00075430, 0x00075431, 0x00754310, 0x00075432,
    0x00754320, 0x00754321, 0x07543210, 0x00000076, 0x00000760, 0x00000761, 0x00007610, 0x00000762, 0x00007620,
    0x00007621, 0x00076210, 0x00000763, 0x00007630, 0x00007631, 0x00076310, 0x00007632, 0x00076320, 0x00076321,
    0x00763210, 0x00000764, 0x00007640, 0x00007641, 0x00076410, 0x00007642, 0x00076420, 0x00076421, 0x00764210,
    0x00007643, 0x00076430, 0x00076431, 0x00764310, 0x00076432, 0x00764320, 0x00764321, 0x07643210, 0x00000765,
    0x00007650, 0x00007651, 0x00076510, 0x00007652, 0x00076520, 0x00076521, 0x00765210, 0x00007653, 0x00076530,
    0x00076531, 0x00765310, 0x00076532, 0x00765320, 0x00765321, 0x07653210, 0x00007654, 0x00076540, 0x00076541,
    0x00765410, 0x00076542, 0x00765420, 0x00765421, 0x07654210, 0x00076543, 0x00765430, 0x00765431, 0x07654310,
    0x00765432, 0x07654320, 0x07654321, 0x76543210};

INLINE vint vi_compress(vmask m, vint a) {
    return vi_permute(a, (vint)(CHOSEN_LANES[vm_bits(m)] >> (vuint){0, 4, 8, 12, 16, 20, 24, 28}));
}

INLINE Squares load_squares_at(Places north, Places south) {
    const __m256 north_a = load_four_pairs(north, 0), south_a = load_four_pairs(south, 0);
    const __m256 north_b = load_four_pairs(north, 2), south_b = load_four_pairs(south, 2);
    return (Squares){(vint)_mm256_shuffle_ps(north_a, north_b, 0x88), (vint)_mm256_shuffle_ps(north_a, north_b, 0xdd),
                     (vint)_mm256_shuffle_ps(south_a, south_b, 0x88), (vint)_mm256_shuffle_ps(south_a, south_b, 0xdd)};
}

INLINE void store_pixel_rows(uint8_t *target, ptrdiff_t stride, vint pixels) {
    const __m128i drop_fourths = _mm_setr_epi8(0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, 3, 7, 11, 15);
    const __m256i rows = _mm256_shuffle_epi8((__m256i)pixels, _mm256_broadcastsi128_si256(drop_fourths));
    _mm_storeu_si128((void *)target, _mm256_castsi256_si128(rows));
    _mm_storeu_si128((void *)(target + stride), _mm256_extracti128_si256(rows, 1));
}
