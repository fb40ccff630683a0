/* NumPy's .npy, for a grid. The samples follow the header. */
#pragma once

#include "core/os/file.h"

typedef struct {
    char bytes[128];    /* the format asks for a multiple of 64 */
    size_t comment_end; /* an offset into them */
} NpyHeader;

/* For float32, top row first. The header is a Python expression, so it can end in a comment: one line, of up to 42
 * letters. Each side is at most 99,999. */
NpyHeader npy_header(int width, int height, const char *comment);

bool npy_has_signature(Bytes file);

typedef struct {
    int columns, rows;
    char kind; /* 'f', 'i' or 'u' */
    int size;  /* of a sample */
    bool is_big_endian, is_by_column;
} NpyLayout;

/* From the stream's start, and leaves it at the first sample. */
bool npy_read_header(FILE *stream, NpyLayout *layout, Error *error);

float npy_sample(const NpyLayout *layout, const uint8_t *bytes);
