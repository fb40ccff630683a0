/* The parts of PNG that stb leaves out: checksums and text. */
#pragma once

#include "core/base/os/file.h"

typedef struct {
    const char *keyword, *text; /* ASCII */
} PngText;

/* Checks that the file is whole, that every checksum holds, and that its size is within the limits. */
bool png_check(Bytes file, Error *error);

/* Copies out the text stored under `keyword`, cut to fit. False if there is none. */
bool png_find_text(Bytes file, const char *keyword, char *text, size_t size);

/* Writes 8-bit RGB pixels, top row first, with text chunks. */
bool png_write(const char *path, const uint8_t *rgb, int width, int height, const PngText *texts,
               int text_count, Error *error);
