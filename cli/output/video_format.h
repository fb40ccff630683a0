/* The kinds of video, and what ffmpeg is told for each. */
#pragma once

#include <stdbool.h>

enum { MOST_VIDEO_SETTINGS = 12 }; /* in one list, with the NULL that ends it */

typedef struct {
    const char *name; /* ffmpeg's */
    const char *settings[MOST_VIDEO_SETTINGS];
} VideoEncoder;

typedef struct {
    const char *extension, *container;
    const VideoEncoder *encoders; /* the best first, up to one with no name */
    const char *settings[MOST_VIDEO_SETTINGS];
    bool takes_odd_sizes;
    double most_fps;
    double most_pixels; /* of all the frames together */
} VideoFormat;

/* By the path's extension, for a film of so many pixels in all. NULL if it names no video. */
const VideoFormat *video_format_of(const char *path, double pixels);
