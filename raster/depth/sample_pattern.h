/* Where Direct3D 11 puts the samples of a pixel. */
#pragma once

#include "core/base/limits.h"
#include "raster/view/view.h"

/* Sample number `index` of 1, 4, 8 or 16. */
SampleOffset sample_offset(int samples, int index);
