#pragma once

#include "core/image/image.h"

/* The image is 8-bit RGB. Both texts are short, and `xmp` may be NULL. Release the bytes with free(). */
bool jpeg_encode(const Image *image, const char *comment, const char *xmp, Bytes *jpeg, Error *error);
