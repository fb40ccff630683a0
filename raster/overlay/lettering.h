/* A line of text as a picture, through stb_truetype. */
#pragma once

#include "core/base/bytes.h"
#include "core/base/error.h"
#include "core/os/memory.h"

typedef struct Lettering {
    int width, height;
    uint8_t *ink;  /* coverage, row by row; release it with free() */
    uint8_t *halo; /* the same, spread out, to set the letters off from any ground; part of `ink`'s block */
} Lettering;

/* `text` is UTF-8, and `size` the height of a line in pixels. */
bool lettering_make(Lettering *lettering, Bytes font, const char *text, double size, Error *error);
