/* What a piece of a band is drawn into, and reading it back. */
#pragma once

#include "raster/d3d11/helper/device.h"

enum { TARGET_COUNT = 2 }; /* colour, then view depth, which a depth buffer would not keep precisely */
enum { TEXEL_SIZE = 4 };   /* bytes, of either */

/* A zeroed Targets has no size. */
typedef struct {
    UINT width, height;
    ID3D11Texture2D *drawn[TARGET_COUNT], *readable[TARGET_COUNT];
    ID3D11RenderTargetView *views[TARGET_COUNT];
    ID3D11DepthStencilView *depth_buffer;
} Targets;

/* Binds and clears targets of this size, making new ones if the size has changed. The depth buffer starts at
 * `far_z`, so the depth test cuts off what is farther. */
void targets_begin(Targets *targets, const Device *device, UINT width, UINT height, float far_z);

/* Copies a target to `corner`, in an image whose rows are `stride` bytes apart. */
void targets_read(const Targets *targets, const Device *device, int target, char *corner, size_t stride);
