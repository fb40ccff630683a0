/* Names of places, drawn over the finished picture. */
#pragma once

#include "core/base/error.h"
#include "raster/model/frame.h"
#include "raster/view/view.h"

bool labels_draw(const OverlayLook *overlays, const Terrain *terrain, const View *view, Target color, Error *error);
