/* The parts of PNG that stb leaves out: checksums and text. */
#pragma once

#include "core/os/file.h"

/* A chunk is its length (4 bytes), its type (4), its content, and the CRC of its type and content (4). */
enum { PNG_SIGNATURE_SIZE = 8, PNG_CHUNK_OVERHEAD = 12, PNG_HEADER_CONTENT = 13 };

/* It points into the file's bytes. */
typedef struct {
    const uint8_t *start, *type, *content;
    size_t size; /* of the content */
} PngChunk;

/* The first whole chunk of a type, such as "IDAT". False if there is none. */
bool png_find_chunk(Bytes file, const char *type, PngChunk *chunk);

/* Checks that the file is whole, that every checksum holds, and that its size is within the limits. */
bool png_check(Bytes file, Error *error);

/* Copies out the text stored under `keyword`, cut to fit. False if there is none. */
bool png_find_text(Bytes file, const char *keyword, char *text, size_t size);
