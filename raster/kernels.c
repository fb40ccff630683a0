#include "raster/kernels.h"

#include <assert.h>

#define KERNELS_OF(tier) \
    { \
        draw_depth_##tier, draw_quilt_##tier, make_survey_tile_##tier, make_horizon_tile_##tier, shade_plain_##tier, \
            shade_natural_##tier, shade_classes_##tier, shade_passes_##tier, shade_matte_##tier, draw_trees_##tier, \
            cast_tree_shade_##tier, paint_tracks_##tier, fill_sky_##tier, make_cloud_field_##tier \
    }

const char *const TIER_NAMES[TIER_COUNT] = {"baseline", "avx2", "avx512"};

static const Kernels KERNELS[TIER_COUNT] = {
    KERNELS_OF(baseline),
#ifndef WITHOUT_avx2
    KERNELS_OF(avx2),
#endif
#ifndef WITHOUT_avx512
    KERNELS_OF(avx512),
#endif
};

/* These must cover the flags that the Makefile gives each tier. */
Tier tier_best(void) {
    Tier best = TIER_BASELINE;
#ifndef WITHOUT_avx2
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2") &&
        __builtin_cpu_supports("popcnt"))
        best = TIER_AVX2;
#endif
#ifndef WITHOUT_avx512
    if (best == TIER_AVX2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
        __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl"))
        best = TIER_AVX512;
#endif
    return best;
}

const Kernels *tier_kernels(Tier tier) {
    assert(tier <= tier_best());
    return &KERNELS[tier];
}
