#include "cli/output/video_timing.h"

#include "core/base/numbers.h"

/* Television's rates are a whole number times 1000/1001, and are written rounded, as 23.98, 23.976 or 29.97. */
static NumberText exact_rate(double fps) {
    static const int whole_rates[] = {12, 15, 24, 30, 48, 60, 90, 96, 120, 240};
    const double rounding = 0.005; /* to two decimals */
    NumberText rate = text_of_number(fps);
    for (int i = 0; i < COUNT_OF(whole_rates); i++)
        if (fabs(fps - whole_rates[i] * 1000.0 / 1001) < rounding)
            snprintf(rate.text, sizeof rate.text, "%d/1001", whole_rates[i] * 1000);
    return rate;
}

VideoTiming video_timing_plan(double fps, int frame_count, double most_fps) {
    if (fps <= most_fps) return (VideoTiming){exact_rate(fps), frame_count, frame_count};
    const int intervals = (int)((frame_count - 1) * most_fps / fps);
    return (VideoTiming){text_of_number(most_fps), frame_count, intervals + 1};
}

/* Spread evenly from the first frame to the last. */
int video_timing_source(const VideoTiming *timing, int place) {
    if (place == 0) return 0;
    if (place >= timing->shown) return timing->offered;
    return (int)((double)place * (timing->offered - 1) / (timing->shown - 1) + 0.5);
}
