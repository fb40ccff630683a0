/* 8-bit grey, RGB or RGBA pixels, top row first -> PNG. The bytes do not depend on the number of threads. */
#pragma once

#include "core/image/png_chunks.h"

enum { PNG_TEXT_LIMIT = 1 << 15 };

typedef struct {
    const char *keyword, *text; /* ASCII, and together shorter than PNG_TEXT_LIMIT */
} PngText;

typedef struct {
    const uint8_t *rgb;
    int width, height;
    const PngText *texts;
    int text_count;
    int threads;     /* 0 is 1 */
    int channels;    /* 1, 3 or 4; 0 is 3 */
    const char *xmp; /* shorter than PNG_TEXT_LIMIT; may be NULL */
} PngSource;

bool png_encode(const PngSource *source, Bytes *png, Error *error);
bool png_write(const char *path, const PngSource *source, Error *error);
