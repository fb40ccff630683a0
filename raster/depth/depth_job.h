/* What drawing one depth plane needs. */
#pragma once

#include "raster/depth/bounds_tree.h"
#include "raster/depth/depth_plane.h"
#include "raster/view.h"

typedef struct {
    const Terrain *terrain;
    const BoundsTree *tree;
    const View *view;
    DepthPlane plane;
    bool no_culling; /* draws every patch, to show that culling changes nothing */
} DepthJob;
