/* The rules for depth with no shortcut: one triangle and one sample at a time, with no culling, bands or lanes. */
#pragma once

#include "raster/depth/depth_plane.h"
#include "raster/view/view.h"

/* Fills `q`, row by row, with 1 / w of the nearest surface, or 0. */
void simple_rasterize(const Terrain *terrain, const View *view, SampleOffset offset, float *q);
