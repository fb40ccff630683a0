/* What each PNG says about where it came from: never a time or a path, so that equal frames are equal files. */
#pragma once

#include "core/os/file.h"
#include "raster/renderer.h"

/* Writes one of a frame's RGB images, with its stamp. */
bool frame_write_png(const char *path, const Frame *frame, const uint8_t *rgb, uint64_t fingerprint, Error *error);

typedef struct {
    int pixel_revision, frame;
    uint64_t fingerprint;
} FrameStamp;

/* False unless the bytes are a PNG that Overfly wrote. */
bool frame_stamp_read(Bytes png, FrameStamp *stamp);
