/* Where the eye of a parallel view stands: see view.h. */
#pragma once

#include "core/camera/optics.h"
#include "core/terrain/terrain.h"

/* All that the camera may see is within half of `middle` of that depth. */
typedef struct {
    double standoff; /* from the eye, forward to the camera; it may be negative */
    double middle;
} ParallelEye;

ParallelEye parallel_eye(const Optics *optics, const Terrain *terrain, bool is_for_measuring);
