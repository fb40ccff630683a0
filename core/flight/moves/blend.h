/* Flying from where the camera was into a move that starts elsewhere. What is mixed is the point that the camera looks
 * at, and its distance from there, so the subject stays in the picture on the way. */
#pragma once

#include "core/flight/moves/leg.h"

typedef struct Blend {
    double share;                   /* of the leg's time */
    double first_range, last_range; /* from the camera to that point */
    double lift;                    /* half way, to clear the ground */
} Blend;

/* For a leg that has its move. `subject` is what that looks at, when the blend ends. */
void blend_plan(Blend *blend, const Leg *leg, double share, Vec3 subject);

/* `moved` is the move's own pose at this share of the leg's time. */
Pose blend_pose(const Blend *blend, const Pose *start, const Pose *moved, double time);
