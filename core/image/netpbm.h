/* The formats with a text header and bare samples: PGM and PFM. */
#pragma once

#include "core/image/image.h"

/* Binary or plain. Values are kept as they are; a maximum above 255 makes them 16-bit. */
bool pgm_decode(Bytes file, Image *image, Error *error);

/* Grey or RGB, in either byte order. */
bool pfm_decode(Bytes file, Image *image, Error *error);

/* A PFM that Overfly writes carries a number below this, in the last digits of the scale in its header. They
 * are past what a double holds, so every reader finds a scale of exactly -1. */
#define PFM_TAGS UINT64_C(100000000000)

/* One float a pixel, given top row first. */
bool pfm_write(const char *path, const float *values, int width, int height, uint64_t tag, Error *error);

/* False unless the file is a whole, grey PFM. One with no tag gives PFM_TAGS. */
bool pfm_read_tag(Bytes file, uint64_t *tag);
