/* The kinds of video, and what ffmpeg is told for each. */
#pragma once

#include <stdbool.h>

typedef enum { QUALITY_DRAFT, QUALITY_GOOD, QUALITY_MASTER, QUALITY_COUNT } VideoQuality;

enum { MOST_VIDEO_SETTINGS = 16 }; /* in one list, with the NULL that ends it */
typedef const char *VideoSettings[MOST_VIDEO_SETTINGS];

typedef struct {
    const char *name; /* ffmpeg's */
    VideoSettings settings[QUALITY_COUNT];
} VideoEncoder;

/* The form in which frames are sent to ffmpeg. */
typedef struct {
    bool is_yuv; /* as video_yuv.h makes it, which needs even sides; or else RGB */
    bool has_alpha;
    VideoSettings input, output; /* how to read them, and how to tag the video */
} VideoPixels;

typedef struct {
    const char *extension, *container;
    const VideoEncoder *encoders; /* the best first, up to one with no name */
    const VideoPixels *pixels;
    VideoSettings settings;
    double most_fps;
    double most_pixels; /* of all the frames together */
} VideoFormat;

/* By the path's extension, for a film of so many pixels in all; with alpha, if that is wanted and it can hold it. NULL
 * if it names no video. */
const VideoFormat *video_format_of(const char *path, double pixels, bool wants_alpha);
