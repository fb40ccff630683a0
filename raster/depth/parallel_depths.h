/* In a parallel view it is w, and not 1 / w, that is linear on the screen. So the rasterizer keeps a q of its own. */
#pragma once

#include "raster/depth/depth_plane.h"

/* Turns that into the 1 / w that shaders read. A plan also gets the half cell around each sample that no triangle
 * covers, along the terrain's edge and its voids, so that it has just the extent of its source. */
void parallel_depths_finish(const View *view, const Terrain *terrain, const DepthPlane *plane);
