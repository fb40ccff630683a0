/* Circles a point, clockwise seen from above, looking at it. */
#include "core/flight/moves/moves.h"

#include "core/base/portable_math.h"

typedef struct {
    Vec3 centre;
    double first_yaw;
} Orbit;

static Pose move_around(const Leg *leg, double progress) {
    const Orbit *orbit = leg->plan;
    const double angle = leg->step->orbit * progress, sine = sin_degrees(angle), versine = cos_degrees(angle) - 1;
    const Vec3 arm = vec3_sub(leg->start.position, orbit->centre);
    /* As a change from the start, so that a whole turn closes exactly. */
    const Vec3 moved = {arm.x * versine + arm.z * sine, leg->step->climb * progress, arm.z * versine - arm.x * sine};
    Pose pose = {leg_stand(leg, vec3_add(leg->start.position, moved)), .fov_y = leg->start.fov_y};
    pose.angles =
        leg_facing(leg, progress, (Vec3){-arm.x, orbit->centre.y - pose.position.y, -arm.z}, orbit->first_yaw);
    pose.angles.yaw += angle;
    return pose;
}

/* For a camera over the terrain, the ground in the middle of its picture. */
static bool find_ground_ahead(const Terrain *terrain, const Pose *pose, Vec3 *ground) {
    const Vec3 look = camera_basis(pose->angles).look;
    const double height = pose->position.y - terrain_ground(terrain, pose->position.x, pose->position.z);
    double gone = height / 4;
    for (int i = 0; height > 0 && i < 256; i++, gone *= 1.03) {
        *ground = vec3_advance(pose->position, look, gone);
        if (ground->y <= terrain_ground(terrain, ground->x, ground->z)) return true;
    }
    return false;
}

/* That, or else the point of its line of sight that is most nearly above the middle of the terrain. */
static Vec3 default_centre(const Terrain *terrain, const Pose *pose) {
    Vec3 ground;
    if (find_ground_ahead(terrain, pose, &ground)) return ground;
    const Vec3 middle = {terrain_width(terrain) / 2, (terrain->min_height + terrain->max_height) / 2,
                         terrain_length(terrain) / 2};
    const Vec3 look = camera_basis(pose->angles).look, level = {look.x, 0, look.z},
               to_middle = vec3_sub(middle, pose->position);
    const double run = vec3_dot(level, level);
    const double distance = run > 1e-6 ? vec3_dot(to_middle, level) / run : vec3_dot(to_middle, look);
    return distance > 0 ? vec3_advance(pose->position, look, distance) : middle;
}

bool plan_orbit(Planning *planning, Leg *leg) {
    Orbit *orbit = arena_new(planning->arena, 1, sizeof *orbit, planning->error);
    if (!orbit) return false;
    *orbit = (Orbit){.first_yaw = leg->start.angles.yaw};
    leg->move = move_around;
    leg->plan = orbit;
    if (!leg->step->around)
        orbit->centre = default_centre(planning->terrain, &leg->start);
    else if (!planning_place(planning, "around", leg->step->around, PLACE_AS_TARGET, &orbit->centre))
        return false;
    return vec3_length(vec3_sub(orbit->centre, leg->start.position)) > 0 ||
           key_fail(planning->step, planning->error, "the camera is at the point that it should circle");
}
