/* Each of the renderer's passes, as overfly.h and the command know it. */
#pragma once

#include "api/overfly.h"
#include "raster/model/frame.h"

typedef struct {
    const char *name;
    unsigned bit;
    size_t offset; /* in overfly_images */
    size_t alignment;
} PassFacts;

extern const PassFacts PASSES[PASS_COUNT];

/* Those that --passes names. The others are parts of them, in the files that have room. */
enum { NAMED_PASS_COUNT = PASS_FLOW + 1 };

static inline overfly_buffer images_get(const overfly_images *images, Pass pass) {
    return *(const overfly_buffer *)((const char *)images + PASSES[pass].offset);
}

static inline void images_set(overfly_images *images, Pass pass, overfly_buffer buffer) {
    *(overfly_buffer *)((char *)images + PASSES[pass].offset) = buffer;
}
