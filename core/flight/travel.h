/* The basic steps: moving along the camera's own axes while they turn. */
#pragma once

#include "core/flight/camera.h"
#include "core/script/script.h"

/* The position and angles at `progress` (0..1) through a step that began at `start`. The position is the
 * integral in closed form, so it does not depend on how many frames the step has. */
Pose travel_pose(const Pose *start, const Step *step, double progress);
