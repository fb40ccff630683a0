/* The vector code. Every *.lanes.c file is compiled once for each tier, and a table picks one set at run
 * time. All tiers give the same bits. */
#pragma once

#include "raster/depth/depth_job.h"
#include "raster/shade/shade_job.h"

typedef enum { TIER_BASELINE, TIER_AVX2, TIER_AVX512, TIER_COUNT } Tier;

/* The shaders take whole images, top row first, and write only their band's rows. */
typedef void DrawDepth(const DepthJob *job);
typedef void ShadeColor(const ShadeJob *job, uint8_t *rgb);
typedef void ShadePasses(const ShadeJob *job, float *depth, uint8_t *normal); /* either may be NULL */

typedef struct {
    DrawDepth *draw_depth;
    ShadeColor *shade_plain, *shade_natural;
    ShadePasses *shade_passes;
} Kernels;

#define DECLARE_KERNELS(tier) \
    DrawDepth draw_depth_##tier; \
    ShadeColor shade_plain_##tier, shade_natural_##tier; \
    ShadePasses shade_passes_##tier
DECLARE_KERNELS(baseline);
DECLARE_KERNELS(avx2);
DECLARE_KERNELS(avx512);

extern const char *const TIER_NAMES[TIER_COUNT];

/* The widest tier that this CPU runs. It runs the narrower ones too. */
Tier tier_best(void);

/* The tier must not be above tier_best(). */
const Kernels *tier_kernels(Tier tier);
