/* What colouring one band needs. */
#pragma once

#include "core/terrain/normals.h"
#include "raster/depth/depth_plane.h"
#include "raster/view.h"

typedef struct {
    const Terrain *terrain;
    const PackedNormal *normals;
    const View *view;
    float sun[3];             /* the unit vector toward it */
    const DepthPlane *planes; /* one for each sample of a pixel */
    int plane_count;
    const struct NaturalStyle *natural; /* NULL in the plain style */
} ShadeJob;
