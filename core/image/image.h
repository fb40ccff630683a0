/* Pictures and heightmaps as they come from files. */
#pragma once

#include "core/os/file.h"

#define MAX_GRID_SAMPLES 1100000000
enum { MAX_GRID_SIDE = 1 << 24 }; /* so that a float holds any column or row exactly */

typedef enum { SAMPLE_U8, SAMPLE_U16, SAMPLE_F32 } SampleType;

typedef struct {
    int width, height;
    int channels; /* 1 grey, 2 grey and alpha, 3 RGB, 4 RGBA */
    SampleType type;
    void *samples; /* top row first, channels interleaved, in this machine's byte order; release with free() */
    int maximum;   /* the value of white, if that is not the most that the type holds; else 0 */
} Image;

typedef enum { IMAGE_UNKNOWN, IMAGE_PNG, IMAGE_JPEG, IMAGE_PGM, IMAGE_PFM } ImageFormat;

/* By a file's first bytes, whatever its name. */
ImageFormat image_format(const uint8_t *start, size_t size);

/* Any ImageFormat, or flow. A damaged or truncated file is an input error. */
bool image_decode(Bytes file, Image *image, Error *error);

/* As image_decode; errors name the file. */
bool image_read(const char *path, Image *image, Error *error);

/* Refuses a grid that is past the limits, before anything is allocated for it. */
bool image_check_size(double width, double height, Error *error);

static inline double image_white(const Image *image) {
    if (image->maximum) return image->maximum;
    return image->type == SAMPLE_U8 ? 255 : image->type == SAMPLE_U16 ? 65535 : 1;
}

static inline bool image_has_alpha(const Image *image) {
    return image->channels % 2 == 0;
}

static inline float image_sample(const Image *image, size_t pixel, int channel) {
    const size_t index = pixel * (size_t)image->channels + (size_t)channel;
    switch (image->type) {
    case SAMPLE_U8: return ((const uint8_t *)image->samples)[index];
    case SAMPLE_U16: return ((const uint16_t *)image->samples)[index];
    default: return ((const float *)image->samples)[index];
    }
}
