/* Depth maps in files. Each carries a tag, by which it is later told from any other. */
#pragma once

#include "core/os/file.h"

typedef enum { DEPTH_PFM, DEPTH_NPY, DEPTH_FORMAT_COUNT } DepthFormat;
extern const char *const DEPTH_FORMAT_NAMES[DEPTH_FORMAT_COUNT]; /* their extensions, with no dot */

typedef struct {
    DepthFormat format;
    int width, height;
    uint64_t tag;
} DepthHeader;

/* One float a pixel, top row first, infinite where there is no depth. An NPY gets 0 there. */
bool depth_write(const char *path, const DepthHeader *header, const float *depths, Error *error);

typedef enum { DEPTH_AS_EXPECTED, DEPTH_OTHER, DEPTH_DAMAGED } DepthVerdict;

/* `file` is the content of `path`. */
DepthVerdict depth_check(const char *path, Bytes file, const DepthHeader *expected);

/* Whether it is a PFM of release 0.1.0, with this tag in the last digits of its scale. */
bool depth_has_released_tag(Bytes file, uint64_t tag);
