#include "raster/depth/sample_pattern.h"

/* The standard patterns, in sixteenths of a pixel. */
static const SampleOffset FOUR[] = {{-2, -6}, {6, -2}, {-6, 2}, {2, 6}};
static const SampleOffset EIGHT[] = {{1, -3}, {-1, 3}, {5, 1}, {-3, -5}, {-5, 5}, {-7, -1}, {3, 7}, {7, -7}};
static const SampleOffset SIXTEEN[] = {{1, 1},  {-1, -3}, {-3, 2},  {4, -1}, {-5, -2}, {2, 5},  {5, 3}, {3, -5},
                                       {-2, 6}, {0, -7},  {-4, -6}, {-6, 4}, {-8, 0},  {7, -4}, {6, 7}, {-7, -8}};

SampleOffset sample_offset(int samples, int index) {
    if (samples == 1) return (SampleOffset){0, 0};
    const SampleOffset place = (samples == 4 ? FOUR : samples == 8 ? EIGHT : SIXTEEN)[index];
    return (SampleOffset){place.x * (SUBPIXELS / 16), place.y * (SUBPIXELS / 16)};
}
