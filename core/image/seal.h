/* For files whose formats have room for a comment, but no checksum. The comment tells whether such a file is whole, and
 * which tag it was written with. */
#pragma once

#include "core/image/depth_files.h"

typedef struct {
    char text[48];
} Seal;

/* To go into the file as it is, once. */
Seal seal_for(uint64_t tag);

/* Puts the checksum of the bytes into their seal, writes them, and releases them. */
bool seal_and_write(const char *path, Bytes file, Error *error);

/* It changes the bytes. */
FileVerdict seal_check(Bytes file, uint64_t tag);
