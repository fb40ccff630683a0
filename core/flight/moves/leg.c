#include "core/flight/moves/leg.h"

#include "core/base/numbers.h"
#include "core/flight/moves/blend.h"

StepKind step_kind(const Step *step) {
    if (step->poses) return STEP_POSES;
    if (!isnan(step->orbit)) return STEP_ORBIT;
    if (step->path.items) return STEP_PATH;
    if (step->follow) return STEP_FOLLOW;
    return step->fly_to || step->look_at ? STEP_FLY_TO : STEP_BASIC;
}

static double zoomed(double otherwise, double from, double to, double progress) {
    if (isnan(to)) return otherwise;
    return progress == 1 ? to : lerp(from, to, progress);
}

Pose leg_pose(const Leg *leg, double time) {
    const double progress = eased(leg->step->ease, time);
    Pose pose = leg->move(leg, progress);
    if (leg->blend) pose = blend_pose(leg->blend, &leg->start, &pose, time);
    pose.position = leg_stand(leg, pose.position);
    if (leg->kind != STEP_POSES) {
        pose.view_height = leg->start.view_height;
        pose.intrinsics = leg->start.intrinsics;
    }
    pose.fov_y = zoomed(pose.fov_y, leg->start.fov_y, leg->step->fov_y, progress);
    pose.view_height = zoomed(pose.view_height, leg->start.view_height, leg->step->view_height, progress);
    return pose;
}

double leg_time(const Leg *leg, double frame) {
    return clamp_double((frame - leg->start_frame) / (leg->end_frame - leg->start_frame), 0, 1);
}

double eased(Ease ease, double time) {
    switch (ease) {
    case EASE_IN: return time * time;
    case EASE_OUT: return time * (2 - time);
    case EASE_IN_OUT: return time * time * (3 - 2 * time);
    default: return time;
    }
}

Vec3 held_at_eye_height(const Terrain *terrain, double eye_height, Vec3 place) {
    if (!isnan(eye_height)) place.y = terrain_ground_near(terrain, place.x, place.z) + eye_height;
    return place;
}
