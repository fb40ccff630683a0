/* Depth and flow in files. Each carries a tag, by which it is later told from any other. */
#pragma once

#include "core/image/image.h"

typedef enum { DEPTH_PFM, DEPTH_NPY, DEPTH_TIFF, DEPTH_FORMAT_COUNT } DepthFormat;
extern const char *const DEPTH_FORMAT_NAMES[DEPTH_FORMAT_COUNT]; /* their extensions, with no dot */

typedef struct {
    DepthFormat format;
    int width, height;
    uint64_t tag;
} DepthHeader;

/* One float a pixel, top row first, infinite where there is no depth. An NPY gets 0 there. A TIFF is not for this to
 * write. */
bool depth_write(const char *path, const DepthHeader *header, const float *depths, Error *error);

typedef enum {
    FILE_AS_EXPECTED,
    FILE_OTHER,
    FILE_DAMAGED,
    FILE_UNMARKED /* it is whole, and does not say */
} FileVerdict;

/* `file` is the content of `path`. */
FileVerdict depth_check(const char *path, Bytes file, const DepthHeader *expected);

/* Whether it is a PFM of release 0.1.0, with this tag in the last digits of its scale. */
bool depth_has_released_tag(Bytes file, uint64_t tag);

/* Two floats a pixel, as Middlebury's .flo. The header's format is not read. */
bool flow_write(const char *path, const DepthHeader *header, const float *flow, Error *error);
FileVerdict flow_check(const char *path, Bytes file, const DepthHeader *expected);

/* As three channels, of which the last is 0. */
bool flow_to_image(const void *flow, int width, int height, Image *image, Error *error);
bool flow_has_signature(Bytes file);
bool flow_decode(Bytes file, Image *image, Error *error);
