/* The loads that the x86-64 tiers share. Each includes this once it has defined LANES. */
#pragma once

#include "raster/lanes/lanes_types.h"

#include <emmintrin.h>

INLINE __m128 load_two_pairs(Places at, size_t lane) {
    const __m128 first = (__m128)_mm_loadl_epi64((const void *)place_of(at, lane));
    return _mm_loadh_pi(first, (const void *)place_of(at, lane + 1));
}

#if LANES >= 8
#include <immintrin.h>

/* Of that lane, and those 1, 4 and 5 after it. */
INLINE __m256 load_four_pairs(Places at, size_t lane) {
    return _mm256_set_m128(load_two_pairs(at, lane + 4), load_two_pairs(at, lane));
}
#endif
