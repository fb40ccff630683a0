/* Lanes that each hold a point: two 16-bit integers, x in the low half and y in the high. The compiler's operators
 * work on both halves at once. Sums and products must not overflow where they are used. */
#pragma once

#include "raster/lanes/lanes.h"

/* Takes the low half of each. */
INLINE vpair vp_of(vint x, vint y) {
    return vp_select_x((vpair)x, (vpair)((vuint)y << 16));
}

// clang-format off
INLINE vpair vp_splat(int x, int y) { return (vpair)vi_splat((int32_t)(((uint32_t)x & 0xffff) | (uint32_t)y << 16)); }
INLINE vint vp_x(vpair a) { return (vint)((vuint)a << 16) >> 16; }
INLINE vint vp_y(vpair a) { return (vint)a >> 16; }
INLINE vpair vp_select(vmask m, vpair a, vpair b) { return (vpair)vi_select(m, (vint)a, (vint)b); }
// clang-format on

/* In both x and y. */
INLINE vmask vp_at_most(vpair a, vpair b) {
    return vi_equal((vint)vp_max(a, b), (vint)b);
}
