/* What one frame is seen through. */
#pragma once

#include "core/camera/camera.h"

typedef struct {
    Pose pose;
    Lens lens;
    int samples;       /* a pixel: 1, 4, 8 or 16 */
    double lod;        /* the screen error allowed, in pixels; 0 draws every triangle */
    bool measures_all; /* depth and normals are of all that is seen, and not of the bare terrain */
} Camera;
