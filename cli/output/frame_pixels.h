/* A frame's passes, laid out as files want them. */
#pragma once

#include "cli/common/frames.h"
#include "core/image/image.h"

/* Its samples are the frame's own, unless `made` is set: release that with free(). */
typedef struct {
    Image image;
    void *made;
} FramePixels;

/* Colour has alpha if the frame does and the file `takes_alpha`; otherwise what is transparent is black. Depth has NaN
 * for the sky. */
bool frame_pixels(const overfly_frame *frame, Pass pass, bool takes_alpha, FramePixels *pixels, Error *error);

/* From RGBA to RGB, in place. */
void flatten_on_black(uint8_t *pixels, size_t count);
