/* Structural similarity, as Wang, Bovik, Sheikh and Simoncelli define it: 1 for equal images. */
#pragma once

#include "core/image/compare.h"

/* The mean over every Gaussian window of 11 x 11 (sigma 1.5) that fits. In a smaller image the window shrinks. */
bool ssim_of_channel(const ImagePair *pair, int channel, double *similarity, Error *error);
