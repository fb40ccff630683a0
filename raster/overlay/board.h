/* A finished picture, as what lies over it sees it. */
#pragma once

#include "core/base/limits.h"
#include "raster/overlay/paint.h"
#include "raster/shade/shade_job.h"

typedef struct {
    Picture picture;
    const OverlayLook *look;
    const Terrain *terrain;
    const Solids *solids;
    const View *view;
} Board;

/* Captions and insets are sized for a picture whose shorter side is 720, and grow with it. */
static inline double graphic_scale(int width, int height) {
    return min_int(width, height) / NOMINAL_SIDE;
}
