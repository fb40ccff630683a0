/* OpenEXR files, through its C core, which is loaded when one is wanted. */
#pragma once

#include "core/os/file.h"

#include "core/os/half.h"

enum { MOST_EXR_CHANNELS = 16 };

typedef struct {
    const char *name;
    bool is_half;
} ExrChannel;

typedef struct {
    int width, height;
    ExrChannel channels[MOST_EXR_CHANNELS];
    int channel_count;
    const char *comment;
    void (*fill_row)(const void *context, int row, float *values); /* pixel by pixel, with a value for each channel */
    const void *context;
} ExrSource;

/* Release the bytes with free(). */
bool exr_encode(const ExrSource *source, Bytes *exr, Error *error);
