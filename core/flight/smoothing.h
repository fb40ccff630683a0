/* camera.smoothing and camera.bank: averages of the route over a window of time. */
#pragma once

#include "core/flight/flight.h"

/* A take's first and last poses stay as they are, and so does motion that is already steady. */
Pose smoothed_pose(const Flight *flight, const Take *take, double frame);

/* The roll to add. */
double bank_angle(const Flight *flight, const Take *take, double frame);
