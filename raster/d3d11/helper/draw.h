/* One band, at one sample position. */
#pragma once

#include "raster/d3d11/helper/mesh.h"

/* Into the targets that are bound. */
void draw_band(const Device *device, const Mesh *mesh, const DrawRequest *request);
