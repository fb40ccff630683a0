/* The formats with a text header and bare samples: PGM and PFM. */
#pragma once

#include "core/image/image.h"

/* Binary or plain. Values are kept as they are; a maximum above 255 makes them 16-bit. */
bool pgm_decode(Bytes file, Image *image, Error *error);

/* Grey or RGB, in either byte order. */
bool pfm_decode(Bytes file, Image *image, Error *error);

/* Of a grey, little-endian PFM. Its readers agree on very little: three lines, no comment, single spaces, at most
 * 10 letters to a number, and a scale of exactly -1, or some multiply by it. That leaves only the spelling of the
 * scale, such as -0.01e+2, to carry a tag: there are PFM_TAGS of those, and `tag` is taken modulo that. */
typedef struct {
    char text[40];
} PfmHeader;
PfmHeader pfm_header(int width, int height, uint64_t tag);
enum { PFM_TAGS = 600 };

bool pfm_is_whole_grey(Bytes file);
