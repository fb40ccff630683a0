/* How two images differ. Grey counts as RGB, and no alpha as opaque. If either image has 16 bits, both are
 * compared at 16; floats are compared as they are, and equal infinities are equal. */
#pragma once

#include "core/image/image.h"

typedef struct {
    size_t different_pixels; /* with a channel off by more than the tolerance */
    double max_difference;
    double psnr; /* in decibels; infinite for equal images */
    double ssim;
} Difference;

/* Two images of one size, both of floats or neither, on a common scale. */
typedef struct {
    const Image *images[2];
    double scale[2];
    double white; /* for floats, the largest finite magnitude */
} ImagePair;

ImagePair image_pair(const Image *a, const Image *b);

/* Channel 0..3 (red, green, blue, alpha) of a pixel of image 0 or 1. */
static inline double pair_value(const ImagePair *pair, int which, size_t pixel, int channel) {
    const Image *image = pair->images[which];
    if (channel == 3 && !image_has_alpha(image)) return pair->white;
    const int stored = channel == 3 ? image->channels - 1 : image->channels < 3 ? 0 : channel;
    return image_sample(image, pixel, stored) * pair->scale[which];
}

/* The largest over its channels. */
double pair_pixel_difference(const ImagePair *pair, size_t pixel);

bool pair_measure(const ImagePair *pair, double tolerance, Difference *difference, Error *error);

/* RGB pictures; release them with free(). The first is one of the images, as well as 8 bits can show it. The
 * second is image 0 dimmed, with differences within the tolerance in blue, and others from yellow to red. */
uint8_t *pair_picture(const ImagePair *pair, int which, Error *error);
uint8_t *pair_difference_picture(const ImagePair *pair, double tolerance, Error *error);
