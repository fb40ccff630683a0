/* image.shutter: the poses whose pictures are averaged for one frame. */
#pragma once

#include "core/flight/flight.h"

enum { MOST_SHUTTER_POSES = 32 };

/* Spread evenly over `shutter`, a share of a frame's time, around the frame. Returns how many: more for faster
 * motion, and 0 if no blur would show. */
int shutter_poses(const Flight *flight, const Lens *lens, int frame, double shutter, Pose poses[MOST_SHUTTER_POSES]);
