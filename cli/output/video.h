/* Frames -> a video, through the ffmpeg program. The file appears only once it is whole. */
#pragma once

#include "cli/output/video_format.h"
#include "cli/output/video_timing.h"
#include "core/os/output_file.h"
#include "core/os/process.h"
#include "core/os/thread.h"
#include "core/script/script.h"

/* A zeroed Video has not been started. */
typedef struct {
    Process ffmpeg;
    OutputFile file;
    bool is_open;
    VideoTiming timing;
    int added, sent; /* frames so far: by the caller, and to ffmpeg */

    const ImageSpec *image;
    const VideoPixels *pixels;
    Monitor monitor;           /* guards the list */
    struct VideoFrame *frames; /* prepared and not yet added, or spare */
} Video;

bool video_has_extension(const char *path);

/* Finds what would stop it, before any work is done: an odd size, or no ffmpeg. */
bool video_check(const char *path, const Script *script, Error *error);

/* Picks an encoder that this ffmpeg can run, or fails with the remedy. Add `frame_count` frames, of which a GIF may
 * leave some out. The script must outlive the video. Call video_close afterwards, whatever the result. */
bool video_open(Video *video, const char *path, const Script *script, int frame_count, VideoQuality quality,
                Error *error);

/* Converts the frame at `index`, from 0, and keeps it. It has alpha if the video's pixels have. Several threads may
 * call it at once, in any order. */
bool video_prepare_frame(Video *video, int index, const uint8_t *rgb, Error *error);

/* Adds the next frame, which must have been prepared. */
bool video_add_frame(Video *video, Error *error);
bool video_finish(Video *video, Error *error);

/* Unless the video was finished, discards it and leaves an older file of its name as it was. */
void video_close(Video *video);
