/* Vectors of LANES numbers, which the tier's header defines before including this. The compiler supplies
 * + - * / & | << >> and indexing, between vectors or with a scalar. Integer lanes wrap (-fwrapv): a lane that
 * is switched off may hold anything. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef float vfloat __attribute__((vector_size(4 * LANES)));
typedef int32_t vint __attribute__((vector_size(4 * LANES)));
typedef uint32_t vuint __attribute__((vector_size(4 * LANES)));

/* Vectors live in registers only if whatever takes or returns them is inlined. */
#define INLINE static inline __attribute__((always_inline, unused))

/* Each tier also provides:
 *
 *   vmask                               one truth value a lane
 *   vf_less, vf_at_most, vi_less        comparisons; false for NaN
 *   vi_equal
 *   vm_and, vm_or, vm_and_not           vm_and_not(a, b) is a && !b
 *   vm_bits                             lane i as bit i
 *   vf_select, vi_select                mask ? a : b
 *   vf_min, vf_max, vi_min, vi_max      a < b ? a : b and a > b ? a : b, exactly, so NaN in `a` gives `b`
 *   vf_sqrt, vf_floor                   floor only within the range of an int
 *   vi_gather                           table[index], 32 bits each
 *   vi_gather_at_bytes                  the same, with the index counting bytes
 *   EVEN_LANES, ODD_LANES               for __builtin_shufflevector of two vectors
 *   vi_permute                          a[lanes[i]] in lane i
 *   vi_compress                         the chosen lanes moved to the front; the rest are unspecified
 *   store_pixel_rows                    lanes of 0x00BBGGRR as rows of four RGB pixels, and up to 4 bytes more */
