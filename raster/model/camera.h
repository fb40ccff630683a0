/* What one frame is seen through. */
#pragma once

#include "core/camera/camera.h"

typedef struct {
    Pose pose;
    Lens lens;
    int samples;       /* a pixel: 1, 4, 8 or 16 */
    double lod;        /* the screen error allowed, in pixels; 0 draws every triangle */
    bool measures_all; /* depth and normals are of all that is seen, and not of the bare terrain */

    const Pose *shutter_poses; /* colour is the mean of their pictures, if there are any */
    int shutter_count;
    const Pose *next_pose; /* that flow leads to; NULL for no flow */
    int whole_side;        /* of a facet: the shorter side that the whole picture would have, as finely; else 0 */
} Camera;
