/* camera.clearance: lifting the camera over the ground, early and smoothly. */
#pragma once

#include "core/flight/flight.h"

/* Works out each take's lift. */
bool clearance_plan(Flight *flight, Error *error);

/* The height for a camera that the route puts at `position`. `take` is NULL for a frame that stands alone. */
double cleared_height(const Flight *flight, const Take *take, double frame, Vec3 position);
