/* What an overfly_gpu is. */
#pragma once

#include "api/overfly.h"
#include "raster/d3d11/gpu.h"

struct overfly_gpu {
    overfly_channel channel;
    Gpu gpu;
};
