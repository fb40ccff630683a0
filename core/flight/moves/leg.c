#include "core/flight/moves/leg.h"

#include "core/base/numbers.h"

StepKind step_kind(const Step *step) {
    if (step->poses) return STEP_POSES;
    if (!isnan(step->orbit)) return STEP_ORBIT;
    if (step->path.items) return STEP_PATH;
    if (step->follow) return STEP_FOLLOW;
    return step->fly_to || step->look_at ? STEP_FLY_TO : STEP_BASIC;
}

Pose leg_pose(const Leg *leg, double progress) {
    Pose pose = leg->move(leg, progress);
    const double fov_y = leg->step->fov_y;
    if (!isnan(fov_y)) pose.fov_y = progress == 1 ? fov_y : lerp(leg->start.fov_y, fov_y, progress);
    return pose;
}

double leg_progress(const Leg *leg, double frame) {
    const double t = clamp_double((frame - leg->start_frame) / (leg->end_frame - leg->start_frame), 0, 1);
    switch (leg->step->ease) {
    case EASE_IN: return t * t;
    case EASE_OUT: return t * (2 - t);
    case EASE_IN_OUT: return t * t * (3 - 2 * t);
    default: return t;
    }
}
