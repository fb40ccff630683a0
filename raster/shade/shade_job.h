/* What colouring one band needs. */
#pragma once

#include "core/terrain/normals.h"
#include "raster/depth/depth_plane.h"
#include "raster/view/view.h"

typedef struct {
    const Terrain *terrain;
    const PackedNormal *normals;
    const View *view;
    float sun[3];             /* the unit vector toward it */
    const DepthPlane *planes; /* one for each sample of a pixel */
    int plane_count;
    const struct NaturalStyle *natural; /* NULL in the plain style */
} ShadeJob;

/* The shaders take whole images, top row first, and write only their band's rows. */
typedef void ShadeColor(const ShadeJob *job, uint8_t *rgb);
ShadeColor shade_plain_baseline, shade_plain_avx2, shade_plain_avx512;
ShadeColor shade_natural_baseline, shade_natural_avx2, shade_natural_avx512;

typedef void ShadePasses(const ShadeJob *job, float *depth, uint8_t *normal); /* either may be NULL */
ShadePasses shade_passes_baseline, shade_passes_avx2, shade_passes_avx512;
