/* The z-buffer of one pane of the image at one sample position, kept block by block. */
#pragma once

#include "raster/view/view.h"

#include <stddef.h>

enum { USUAL_SAMPLES = 4 }; /* the natural style's default, for which hot loops have versions of their own */

/* That style shades a pane in strips of this width, at which the corners of their blocks fill whole vectors. */
enum { STRIP_BLOCKS = 63, STRIP_WIDTH = STRIP_BLOCKS * BLOCK_SIDE };

typedef struct {
    /* 1 / w of the nearest surface, or 0 for sky. Drawing keeps the maximum, which does not depend on the
     * order, so neither culling nor lanes nor threads can change a pixel. */
    float *q;
    int width, rows;     /* multiples of BLOCK_SIDE, so they may overhang the image */
    int left, top;       /* its first pixel, in the image */
    SampleOffset offset; /* in whole sixteenths of a pixel */
} DepthPlane;

/* x and y are from its first pixel. */
static inline size_t depth_index(const DepthPlane *plane, int x, int y) {
    const int block_x = x & -BLOCK_SIDE, block_y = y & -BLOCK_SIDE;
    return (size_t)(block_y * plane->width + (block_x + y - block_y) * BLOCK_SIDE + x - block_x);
}
