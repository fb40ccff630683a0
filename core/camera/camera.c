#include "core/camera/camera.h"

#include "core/base/portable_math.h"

#include <stddef.h>

const char *const PROJECTION_NAMES[] = {"perspective", "orthographic", "cylindrical", "equirectangular", NULL};

Basis camera_basis(Angles angles) {
    const double sin_yaw = sin_degrees(angles.yaw), cos_yaw = cos_degrees(angles.yaw);
    const double sin_pitch = sin_degrees(angles.pitch), cos_pitch = cos_degrees(angles.pitch);
    const double sin_roll = sin_degrees(angles.roll), cos_roll = cos_degrees(angles.roll);
    const Vec3 level_right = {cos_yaw, 0, -sin_yaw};
    const Vec3 level_up = {-sin_yaw * sin_pitch, cos_pitch, -cos_yaw * sin_pitch}; /* look x level_right */
    return (Basis){
        .right = vec3_advance(vec3_scale(level_right, cos_roll), level_up, -sin_roll),
        .up = vec3_advance(vec3_scale(level_up, cos_roll), level_right, sin_roll),
        .look = {sin_yaw * cos_pitch, sin_pitch, cos_yaw * cos_pitch},
    };
}

Angles camera_facing(Vec3 direction, double vertical_yaw) {
    const double run = sqrt(direction.x * direction.x + direction.z * direction.z);
    return (Angles){.yaw = run > 0 ? atan2_degrees(direction.x, direction.z) : vertical_yaw,
                    .pitch = atan2_degrees(direction.y, run)};
}

bool camera_facing_with_up(Vec3 direction, Vec3 up, Angles *angles) {
    if (!(vec3_length(vec3_cross(direction, up)) > 1e-9 * vec3_length(direction) * vec3_length(up))) return false;
    /* Looking straight down, the top of the picture is the heading; straight up, it is behind. */
    const double ahead = direction.y < 0 ? 1 : -1;
    *angles = camera_facing(direction, atan2_degrees(ahead * up.x, ahead * up.z));
    if (direction.x == 0 && direction.z == 0) return true;
    const Basis level = camera_basis(*angles);
    angles->roll = atan2_degrees(vec3_dot(up, level.right), vec3_dot(up, level.up));
    return true;
}

double angle_near(double angle, double near) {
    return angle + 360 * floor((near - angle) / 360 + 0.5);
}

Angles angles_near(Angles angles, Angles near) {
    return (Angles){angle_near(angles.yaw, near.yaw), angle_near(angles.pitch, near.pitch),
                    angle_near(angles.roll, near.roll)};
}

Pose pose_mix(const Pose *a, double weight_a, const Pose *b, double weight_b) {
    return (Pose){vec3_advance(vec3_scale(a->position, weight_a), b->position, weight_b),
                  {a->angles.yaw * weight_a + b->angles.yaw * weight_b,
                   a->angles.pitch * weight_a + b->angles.pitch * weight_b,
                   a->angles.roll * weight_a + b->angles.roll * weight_b},
                  a->fov_y * weight_a + b->fov_y * weight_b,
                  a->view_height * weight_a + b->view_height * weight_b,
                  a->intrinsics};
}

double lens_focal_length(const Lens *lens, double fov_y) {
    return lens->height / 2.0 / tan_degrees(fov_y / 2);
}
