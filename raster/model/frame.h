/* One frame: what to draw, and where. */
#pragma once

#include "raster/model/camera.h"
#include "raster/model/look.h"

#include <stddef.h>
#include <stdint.h>

typedef enum {
    PASS_COLOR,         /* RGB bytes */
    PASS_DEPTH,         /* a float, along the camera's look; infinite for sky */
    PASS_NORMAL,        /* RGB bytes */
    PASS_CLASS,         /* a PixelClass, as a byte */
    PASS_FLOW,          /* two floats: pixels to the right and down. It needs depth */
    PASS_ALPHA,         /* a byte. It needs colour, which needs it in turn if the look has no sky */
    PASS_NORMAL_VECTOR, /* three floats */
    PASS_COUNT
} Pass;

/* What is seen at the centre of a pixel. The numbers are fixed for good. */
typedef enum {
    CLASS_SKY,
    CLASS_GROUND,
    CLASS_WATER,
    CLASS_TREE,
    CLASS_ROCK,
    CLASS_SNOW,
    CLASS_CLOUD,
    CLASS_MADE_UP /* the country beyond the terrain, or a block's walls */
} PixelClass;

static inline size_t pass_pixel_size(Pass pass) {
    static const size_t sizes[PASS_COUNT] = {3, sizeof(float), 3, 1, 2 * sizeof(float), 1, 3 * sizeof(float)};
    return sizes[pass];
}

/* Memory for one pass, of the camera's size. */
typedef struct {
    void *pixels;     /* the top row; NULL if the pass is not wanted */
    ptrdiff_t stride; /* in bytes, from a row to the one below */
} Target;

static inline void *target_row(Target target, int y) {
    return (char *)target.pixels + y * target.stride;
}

/* Some of a picture's pixels. */
typedef struct {
    int left, top, width, height;
} Region;

typedef struct {
    Camera camera;
    Look look;
    Target targets[PASS_COUNT];
} Frame;
