/* A video's rate, and which of a flight's frames it shows. */
#pragma once

#include "core/base/text.h"

typedef struct {
    NumberText rate; /* frames a second, as a number or a fraction */
    int offered;     /* frames of the flight */
    int shown;       /* fewer, if the format cannot keep up with them */
} VideoTiming;

/* The video lasts as long as `frame_count` frames at `fps`, to within one of its own frames. */
VideoTiming video_timing_plan(double fps, int frame_count, double most_fps);

/* The offered frame that the video shows at `place`. Both count from 0. Past its end, gives `offered`. */
int video_timing_source(const VideoTiming *timing, int place);
