/* A finished picture, as what lies over it sees it. */
#pragma once

#include "core/base/limits.h"
#include "core/camera/optics.h"
#include "raster/overlay/paint.h"
#include "raster/shade/shade_job.h"

typedef struct {
    Picture picture;
    const OverlayLook *look;
    const ContourLook *contours;
    const Terrain *terrain;
    const Solids *solids;
    const Lens *lens;
    Optics optics;
} Board;

/* Where a place in the world is on the picture, with its depth as z. They are NaN if it is too near or too far. */
static inline Vec3 board_project(const Board *board, Vec3 place) {
    const Vec3 at = optics_project(&board->optics, place);
    const bool is_drawn = at.z >= board->lens->near && at.z <= board->lens->far;
    return is_drawn ? (Vec3){at.x + 0.5, at.y + 0.5, at.z} : (Vec3){NAN, NAN, NAN};
}

/* Captions and insets are sized for a picture whose shorter side is 720, and grow with it. */
static inline double graphic_scale(int width, int height) {
    return min_int(width, height) / NOMINAL_SIDE;
}
