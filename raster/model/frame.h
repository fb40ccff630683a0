/* One frame: what to draw, and where. */
#pragma once

#include "raster/model/camera.h"
#include "raster/model/look.h"

#include <stddef.h>
#include <stdint.h>

typedef enum {
    PASS_COLOR,  /* RGB bytes */
    PASS_DEPTH,  /* a float, along the camera's look; infinite for sky */
    PASS_NORMAL, /* RGB bytes */
    PASS_COUNT
} Pass;

static inline size_t pass_pixel_size(Pass pass) {
    return pass == PASS_DEPTH ? sizeof(float) : 3;
}

/* Memory for one pass, of the camera's size. */
typedef struct {
    void *pixels;     /* the top row; NULL if the pass is not wanted */
    ptrdiff_t stride; /* in bytes, from a row to the one below */
} Target;

static inline void *target_row(Target target, int y) {
    return (char *)target.pixels + y * target.stride;
}

typedef struct {
    Camera camera;
    Look look;
    Target targets[PASS_COUNT];
} Frame;
