#include "core/flight/moves/blend.h"

static Vec3 gaze(const Pose *pose, double range) {
    return vec3_advance(pose->position, camera_basis(pose->angles).look, range);
}

static double weight_at(const Blend *blend, double time) {
    return smoothstep(0, blend->share, time);
}

static double arch(double weight) {
    return 4 * weight * (1 - weight);
}

Pose blend_pose(const Blend *blend, const Pose *start, const Pose *moved, double time) {
    const double weight = weight_at(blend, time);
    if (weight == 0) return *start;
    if (weight == 1) return *moved;
    const Vec3 from = gaze(start, blend->first_range), to = gaze(moved, blend->last_range);
    Pose pose = pose_mix(start, 1 - weight, moved, weight);
    pose.position = vec3_advance(from, vec3_sub(to, from), weight);
    pose.position = gaze(&pose, -lerp(blend->first_range, blend->last_range, weight));
    pose.position.y += blend->lift * arch(weight);
    pose.fov_y = moved->fov_y;
    return pose;
}

static double height_over_ground(const Leg *leg, Vec3 place) {
    return place.y - terrain_ground_near(leg->terrain, place.x, place.z);
}

void blend_plan(Blend *blend, const Leg *leg, double share, Vec3 subject) {
    enum { PROBES = 128 };
    const Pose *start = &leg->start, end = leg_pose(leg, share);
    *blend = (Blend){.share = share,
                     .first_range =
                         max_double(vec3_dot(vec3_sub(subject, start->position), camera_basis(start->angles).look), 0),
                     .last_range = vec3_length(vec3_sub(subject, end.position))};
    const double first_height = height_over_ground(leg, start->position);
    const double least_height = min_double(first_height, height_over_ground(leg, end.position)) / 2;
    if (first_height <= 0) return;
    double lift = 0;
    for (int i = 1; i < PROBES; i++) {
        const double time = share * i / PROBES;
        const Pose moved = leg_pose(leg, time);
        const double lacking = least_height - height_over_ground(leg, blend_pose(blend, start, &moved, time).position);
        lift = max_double(lacking / arch(weight_at(blend, time)), lift);
    }
    blend->lift = lift;
}
