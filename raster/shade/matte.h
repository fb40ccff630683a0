/* A frame with no sky is drawn over black, beside a matte of its alpha. Whatever then blends or paints on it treats the
 * matte as a fourth channel, in which all paint is white. */
#pragma once

#include "raster/model/frame.h"

/* The frame's matte; it has no pixels if the frame has a sky. */
static inline Target frame_matte(const Frame *frame) {
    return frame->look.behind == BEHIND_IS_SKY ? (Target){0} : frame->targets[PASS_ALPHA];
}

/* Last of all: puts the background behind it, or leaves its colours as they would be with full alpha. */
void matte_finish(const Frame *frame);
