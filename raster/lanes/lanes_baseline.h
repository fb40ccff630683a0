/* Four lanes: what every CPU of its kind has. The operations that compilers do badly are in a file for each kind. */
#pragma once

#define LANES 4
#include "raster/lanes/lanes_types.h"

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
INLINE vfloat vf_positive_with(vfloat a, vint b) { return (vfloat)((vint)a | (b & INT32_MIN)); }
INLINE vpair vp_select_x(vpair a, vpair b) { return (vpair)(((vint)a & 0xffff) | ((vint)b & ~0xffff)); }
// clang-format on

#if defined(__SSE2__)
#include "raster/lanes/lanes_sse2.h"
#elif defined(__aarch64__)
#include "raster/lanes/lanes_neon.h"
#else
#include "raster/lanes/lanes_generic.h"
#endif

INLINE unsigned vi_sign_bits(vint a) {
    return vm_bits(a < 0);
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
