/* How thick the air is between one frame's eye and anything that it sees. */
#pragma once

#include "raster/shade/air/atmosphere.h"
#include "raster/view/view.h"

enum { HAZE_TERMS = 4 };

/* The air thins with height, so its mean along a straight line of sight depends only on the height of the far end. It
 * is smooth, and is kept as a polynomial in t = (that height, from the eye) * per_height + at_eye, for t in 0..1. */
typedef struct {
    float per_height, at_eye;
    float terms[HAZE_TERMS]; /* from the constant up: a third of green's optical depth, per unit of length */
    float start;             /* the distance at which the air begins: the view's camera_w */
    float bend;              /* the view's */
    float sag_scale;         /* six scale heights: see haze_clearness */
} Haze;

/* `thickness` is the look's haze. */
Haze haze_for_view(const View *view, const Terrain *terrain, const Atmosphere *air, double thickness);
