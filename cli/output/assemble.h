/* render --from: a video made of frames that are already in files. */
#pragma once

#include "cli/output/frame_files.h"
#include "cli/selection.h"

/* Fails, and makes no video, if a selected frame is not done. */
bool assemble_video(const FrameFiles *files, const Selection *selection, const ImageSpec *image, const Options *options,
                    Error *error);
