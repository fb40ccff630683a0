/* The z-buffer of one band of rows at one sample position. */
#pragma once

#include <stddef.h>

/* Samples are kept in blocks of 4 x 4: one cache line, and one vector of the widest tier. */
enum { BLOCK_SIDE = 4, BLOCK_SAMPLES = BLOCK_SIDE * BLOCK_SIDE };

/* From the centre of the pixel, in subpixels, with y down. */
typedef struct {
    int x, y;
} SampleOffset;

typedef struct {
    /* 1 / w of the nearest surface, or 0 for sky. Drawing keeps the maximum, which does not depend on the
     * order, so neither culling nor lanes nor threads can change a pixel. */
    float *q;
    int width, rows; /* multiples of BLOCK_SIDE, so they may overhang the image */
    int top;         /* the image row of the first row */
    SampleOffset offset;
} DepthPlane;

static inline size_t depth_index(const DepthPlane *plane, int x, int y) {
    const int block_x = x & -BLOCK_SIDE, block_y = y & -BLOCK_SIDE;
    return (size_t)(block_y * plane->width + (block_x + y - block_y) * BLOCK_SIDE + x - block_x);
}
