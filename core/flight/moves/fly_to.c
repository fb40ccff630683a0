/* A straight move, a turn toward a point, or both. */
#include "core/flight/moves/moves.h"

static double between(double from, double to, double progress) {
    return progress == 1 ? to : lerp(from, to, progress);
}

static Pose move_straight(const Leg *leg, double progress) {
    const Pose *from = &leg->start, *to = leg->plan;
    return (Pose){
        {between(from->position.x, to->position.x, progress), between(from->position.y, to->position.y, progress),
         between(from->position.z, to->position.z, progress)},
        {between(from->angles.yaw, to->angles.yaw, progress), between(from->angles.pitch, to->angles.pitch, progress),
         between(from->angles.roll, to->angles.roll, progress)},
        .fov_y = from->fov_y};
}

bool plan_fly_to(Planning *planning, Leg *leg) {
    const Step *step = leg->step;
    const Angles from = leg->start.angles;
    Pose *end = arena_new(planning->arena, 1, sizeof *end, planning->error);
    if (!end) return false;
    *end = (Pose){
        leg->start.position, {from.yaw + step->yaw, from.pitch + step->pitch, from.roll + step->roll}, .fov_y = 0};
    leg->move = move_straight;
    leg->plan = end;
    if (step->fly_to && !planning_place(planning, "fly_to", step->fly_to, planning->camera_role, &end->position))
        return false;
    end->position = leg_stand(leg, end->position);
    if (!step->look_at) return true;

    Vec3 target;
    if (!planning_place(planning, "look_at", step->look_at, PLACE_AS_TARGET, &target)) return false;
    const Vec3 direction = vec3_sub(target, end->position);
    end->angles = leg_facing(leg, 1, direction, from.yaw);
    return vec3_length(direction) > 0 ||
           key_fail(planning->step, planning->error, "look_at is where the camera ends, which gives no direction");
}
