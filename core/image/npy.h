/* NumPy's .npy, for a grid of float32. The samples follow the header, top row first. */
#pragma once

#include "core/os/file.h"

typedef struct {
    char bytes[128];    /* the format asks for a multiple of 64 */
    size_t comment_end; /* an offset into them */
} NpyHeader;

/* The header is a Python expression, so it can end in a comment: one line, of up to 42 letters. Each side is at
 * most 99,999. */
NpyHeader npy_header(int width, int height, const char *comment);

bool npy_has_signature(Bytes file);
