/* The formats with a text header and bare samples: PGM and PFM. */
#pragma once

#include "core/image/image.h"

/* Binary or plain. Values are kept as they are; a maximum above 255 makes them 16-bit. */
bool pgm_decode(Bytes file, Image *image, Error *error);

/* Grey or RGB, in either byte order. */
bool pfm_decode(Bytes file, Image *image, Error *error);

/* One float a pixel, given top row first. */
bool pfm_write(const char *path, const float *values, int width, int height, Error *error);
