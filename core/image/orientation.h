/* Which way up a picture is meant to be seen. Cameras and editors turn one by a tag, and leave its pixels alone. */
#pragma once

#include "core/os/file.h"

/* What to do to the stored pixels, in this order. A zeroed Orientation leaves them as they are. */
typedef struct {
    bool reverse_columns, reverse_rows, transpose;
} Orientation;

/* From the number in an Exif or TIFF tag, 1 to 8. Any other leaves the pixels as they are. */
Orientation orientation_from_tag(long tag);

/* That number, from a JPEG or PNG in memory or from a TIFF on disk; 0 if it has none, or is in another format. */
int orientation_tag_of_image(Bytes file);
int orientation_tag_of_tiff(const char *path);

/* Replaces `*rgba`, which is from memory_new or memory_new_bulk, and its size. On failure they stay as they were. */
bool orientation_apply(Orientation orientation, uint8_t **rgba, int *width, int *height, Error *error);
