/* The flow pass, from the depth pass and the two cameras. */
#pragma once

#include "raster/model/frame.h"

#define UNKNOWN_FLOW 1e10f /* as in Middlebury's files: the next camera has no pixel for the point */

/* The region's depths must be there. `bend` is the terrain's. */
void flow_fill(const Frame *frame, double bend, Region region);
