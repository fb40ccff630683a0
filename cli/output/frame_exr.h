/* All of a frame's passes, as the channels of one EXR. */
#pragma once

#include "cli/common/frames.h"
#include "core/base/bytes.h"

/* Release the bytes with free(). */
bool frame_encode_exr(const overfly_frame *frame, const char *comment, Bytes *exr, Error *error);
