/* One band, at one sample position. */
#pragma once

#include "raster/d3d11/helper/mesh.h"
#include "raster/d3d11/helper/piece.h"

/* Into the targets that are bound. */
void draw_piece(const Device *device, const Mesh *mesh, const DrawRequest *request, Piece piece);
