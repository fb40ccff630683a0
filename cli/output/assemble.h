/* render --from: a video made of frames that are already in files. */
#pragma once

#include "cli/output/frame_files.h"
#include "cli/output/video_format.h"

typedef struct {
    const char *output;
    VideoQuality quality;
    int threads;
    bool quiet;
} AssemblyOrder;

/* Adds the frames to `inputs`. Fails, and makes no video, if a selected frame is not done; but for a set that
 * release 0.1.0 drew all of, in its own look. */
bool assemble_video(const FrameFiles *files, const Selection *selection, Inputs *inputs, const AssemblyOrder *order,
                    Error *error);
