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
typedef int16_t vpair __attribute__((vector_size(4 * LANES))); /* see lanes_pairs.h */
typedef uint16_t vupair __attribute__((vector_size(4 * LANES)));

/* The lanes of two integer vectors, by their numbers. gcc has had clang's form only since version 12. */
#if defined(__clang__) || __GNUC__ >= 12
#define SHUFFLED(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define SHUFFLED(a, b, ...) __builtin_shuffle(a, b, (__typeof__(a)){__VA_ARGS__})
#endif

/* For each lane, two by two words of a grid. */
typedef struct {
    vint north_west, north_east, south_west, south_east;
} Squares;

/* Vectors live in registers only if whatever takes or returns them is inlined. */
#define INLINE static inline __attribute__((always_inline, unused))

/* A loop that needs every register spills if it is inlined into another. */
#define OUT_OF_LINE static __attribute__((noinline, unused))

/* A word for each lane: table[indices[lane]], or starts[lane][offset] if it is scattered. Inlining settles which. */
typedef struct {
    bool is_scattered;
    const uint32_t *table, *indices;
    const uint32_t *const *starts;
    int offset;
} Places;

INLINE const uint32_t *place_of(Places places, size_t lane) {
    return places.is_scattered ? places.starts[lane] + places.offset : places.table + places.indices[lane];
}

/* Each tier also provides:
 *
 *   vmask                               one truth value a lane
 *   vf_less, vf_at_most, vi_less        comparisons; false for NaN
 *   vi_equal
 *   vm_and, vm_or, vm_and_not           vm_and_not(a, b) is a && !b
 *   vm_bits                             lane i as bit i
 *   vi_sign_bits                        the same, of the lanes that are negative
 *   vm_any, vm_count
 *   vi_from_mask                        all ones or all zeros
 *   vf_select, vi_select                mask ? a : b
 *   vf_min, vf_max, vi_min, vi_max      a < b ? a : b and a > b ? a : b, exactly, so NaN in `a` gives `b`
 *   vf_positive_with                    for a > 0 and b != 0: `a` where b > 0, and elsewhere nothing above 0
 *   vf_sqrt, vf_floor                   floor only within the range of an int
 *   vi_gather                           table[index], 32 bits each
 *   vi_gather_at_bytes                  the same, with the index counting bytes
 *   load_squares_at                     the two words at each of the places, by plain loads
 *   vi_permute                          a[lanes[i]] in lane i
 *   vi_compress                         the chosen lanes moved to the front; the rest are unspecified
 *   vp_min, vp_max                      of each half of a vpair
 *   vp_dot, vp_swap                     a.x * b.x + a.y * b.y in 32 bits, and (y, x)
 *   vp_select_x                         (a.x, b.y)
 *   vp_scale                            a * b >> 16, in each half of a vupair
 *   store_pixel_rows                    lanes of 0x00BBGGRR as rows of four RGB pixels, and up to 4 bytes more */
