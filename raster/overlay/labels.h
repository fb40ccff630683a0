/* Names of places, drawn over the finished picture. */
#pragma once

#include "core/base/error.h"
#include "raster/shade/shade_job.h"

bool labels_draw(const OverlayLook *overlays, const Terrain *terrain, const Solids *solids, const View *view,
                 Target color, Error *error);
