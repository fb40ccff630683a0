/* Tiles of imagery -> one picture. */
#pragma once

#include "core/mosaic/mosaic_gdal.h"
#include "core/terrain/terrain.h"

/* Opens the picture that `paths` name as the session's dataset. If they name several, it sets `*mosaic`, which must
 * outlast the dataset; the finer ones then lie over the coarser. */
bool imagery_open(GdalFile *file, PathList paths, const Terrain *terrain, Mosaic **mosaic, Error *error);
