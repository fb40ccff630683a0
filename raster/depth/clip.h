/* The few triangles that reach behind the eye or far off the screen. */
#pragma once

#include "raster/view/view.h"

/* Snapped to subpixels. */
typedef struct {
    int32_t x, y;
    float q; /* as view_raster_q gives it */
} ScreenPoint;

enum { MAX_CLIPPED_CORNERS = 16 }; /* five planes make 8 of a triangle; rounding could make a few more */

/* Cuts a triangle to the guard band and to clip_w. Returns how many corners the polygon has, in the
 * triangle's order. A corner that survives lands exactly where it would have without clipping, so no crack
 * opens. */
int clip_triangle(const View *view, const ClipPoint triangle[3], ScreenPoint polygon[MAX_CLIPPED_CORNERS]);
